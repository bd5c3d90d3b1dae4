package codec

import "strings"

// DefaultPort returns the port that http, https, ws, wss or ftp implies, and "" for any other scheme.
func DefaultPort(scheme string) string {
	switch strings.ToLower(scheme) {
	case "http", "ws":
		return "80"
	case "https", "wss":
		return "443"
	case "ftp":
		return "21"
	}
	return ""
}

// applySchemeRules takes a reference from the Syntax level to the Scheme level.
func (r *reference) applySchemeRules() {
	if r.slashes == "" {
		if r.scheme == "mailto:" {
			r.path = lowerMailDomains(r.path)
		}
		return
	}
	defaultPort := DefaultPort(strings.TrimSuffix(r.scheme, ":"))
	if strings.HasPrefix(r.port, ":0") {
		last := len(r.port) - 1
		r.port = ":" + strings.TrimLeft(r.port[1:last], "0") + r.port[last:]
	}
	if r.port == ":" || strings.TrimPrefix(r.port, ":") == defaultPort {
		r.port = ""
	}
	if r.path == "" && defaultPort != "" {
		r.path = "/"
	}
}

func lowerMailDomains(list string) string {
	// Inside a quoted local part, ',' and '@' separate nothing and case matters.
	if strings.Contains(list, "%22") {
		return list
	}
	addresses := strings.Split(list, ",")
	for i, address := range addresses {
		if at := strings.LastIndexByte(address, '@'); at >= 0 {
			addresses[i] = address[:at] + lowerOutsideEscapes(address[at:])
		}
	}
	return strings.Join(addresses, ",")
}
