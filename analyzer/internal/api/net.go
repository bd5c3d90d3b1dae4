package api

import (
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/shape"
)

// Names of rows that rules single out.
const (
	FormEncoder   = "Values.Encode"
	PathField     = "URL.Path"
	RawPath       = "URL.RawPath"
	RawQuery      = "URL.RawQuery"
	SplitHost     = "net.SplitHostPort"
	JoinHost      = "net.JoinHostPort"
	Scheme        = "URL.Scheme"
	Opaque        = "URL.Opaque"
	HostField     = "URL.Host"
	HostnameOf    = "URL.Hostname"
	PortOf        = "URL.Port"
	EscapedPath   = "URL.EscapedPath"
	URLPrinter    = "URL.String"
	IPPrinter     = "IP.String"
	QueryEscaper  = "url.QueryEscape"
	PathEscaper   = "url.PathEscape"
	Parser        = "url.Parse"
	QueryParser   = "url.ParseQuery"
	UserField     = "URL.User"
	Password      = "Userinfo.Password"
	UserPrinter   = "Userinfo.String"
	Fragment      = "URL.Fragment"
	RawFragment   = "URL.RawFragment"
	TargetOf      = "URL.RequestURI"
	IsAbsolute    = "URL.IsAbs"
	RefParser     = "URL.Parse"
	Resolver      = "URL.ResolveReference"
	PathJoiner    = "URL.JoinPath"
	RequestURL    = "Request.URL"
	RequestHost   = "Request.Host"
	RemoteAddress = "Request.RemoteAddr"
	Method        = "Request.Method"
	ProxyOutput   = "ProxyRequest.Out"
	HostProxy     = "httputil.NewSingleHostReverseProxy"
	ProxyHandler  = "ReverseProxy.ServeHTTP"
	Sender        = "Client.Do"
	ParsedForm    = "Request.Form"
	PostedForm    = "Request.PostForm"
	IPParser      = "net.ParseIP"
	Base64        = "Encoding.EncodeToString"
	// FinalRequest is the request that a response answers, after any redirects.
	FinalRequest = "Response.Request"
)

// Settings that the code itself shows.
const (
	// Unescapes says that some text is decoded by hand.
	Unescapes = "url.QueryUnescape"
	// EditsRequest says that the URL or form of some request is changed once the request is made.
	EditsRequest = "http.Request.URL"
)

func netURL() rows {
	return rows{
		"QueryEscape":   gives(queryEscaped).as(Escapes).and(Text, 0),
		"PathEscape":    gives(pathEscaped).as(Escapes).and(Segment, 0),
		"QueryUnescape": gives(decoded).as(Decodes).and(QueryDecoder, 0).marking(Unescapes),
		"PathUnescape":  gives(decoded).as(Decodes).and(PathDecoder, 0).marking(Unescapes),

		"Parse ParseRequestURI URL.Parse": takes(URL, 0).as(ParsesURL),
		"URL.ResolveReference":            model(ParsesURL, 0),
		"ParseQuery":                      takes(Query, 0),
		"JoinPath":                        gives(wholeURL).and(URL, 0).and(Elements, 1),
		"User":                            takes(Text, 0),
		"UserPassword":                    takes(Text, 0, 1),

		"URL.JoinPath":           takes(Elements, 0),
		"URL.String":             gives(wholeURL).as(PrintsURL),
		"URL.Redacted":           gives(wholeURL),
		"URL.RequestURI":         gives(text(shape.KindTarget, shape.Wire)),
		"URL.EscapedPath":        gives(text(shape.KindPath, shape.Wire)),
		"URL.EscapedFragment":    gives(shape.Traits{Coding: shape.Wire, Bytes: shape.AnyByte, Lost: true}),
		"URL.Hostname":           gives(hostname),
		"URL.Port URL.Scheme":    gives(harmless),
		"URL.Query":              model(CopiesQuery, Receiver),
		"URL.Clone Values.Clone": model(Clones, Receiver), // since Go 1.27
		"URL.Host":               gives(host).and(Host, 0),
		"URL.Path":               gives(text(shape.KindPath, shape.Decoded)).and(Path, 0),
		"URL.RawPath":            gives(text(shape.KindPath, shape.Wire)).and(Elements, 0),
		"URL.RawQuery":           gives(text(shape.KindQuery, shape.Wire)).and(Query, 0),
		"URL.Fragment":           gives(decoded).and(Text, 0),
		"URL.RawFragment":        gives(mixed),
		"URL.Opaque":             gives(mixed),
		"URL.User URL.IsAbs":     reads,

		"Userinfo.Username Userinfo.Password": gives(decoded),
		"Userinfo.String":                     gives(shape.Traits{Kind: shape.KindUserinfo, Coding: shape.Wire, Bytes: shape.Unreserved.With("%:$&+,;=")}),

		"Values.Get":            gives(decoded).as(GetsValue),
		"Values.Has":            notURL,
		"Values.Set Values.Add": takes(Text, 0, 1).as(EditsValues),
		"Values.Del":            model(EditsValues, Receiver),
		"Values.Encode":         gives(shape.Traits{Kind: shape.KindQuery, Coding: shape.Wire, Bytes: shape.Unreserved.With("%+&=")}).as(EncodesValues),
	}
}

func netHTTP() rows {
	return rows{
		"NewRequest":            takes(Request, 1).and(Body, 2),
		"NewRequestWithContext": takes(Request, 2).and(Body, 3),
		"Get Head PostForm Client.Get Client.Head Client.PostForm": takes(Request, 0),
		"Post Client.Post": takes(Request, 0).and(Body, 2),
		"Redirect":         redirects(2),
		"RedirectHandler":  redirects(0),

		"Request.FormValue Request.PostFormValue": gives(requestValue),
		"Request.PathValue":                       gives(unless(chi, requestValue)),
		"Request.RequestURI":                      gives(requestTarget).and(URL, 0),
		"Request.Referer":                         gives(fromClient(wholeURL)),
		"Request.RemoteAddr":                      gives(host),
		"Response.Request Request.URL":            reads,
		"Request.Form Request.PostForm Client.Do": reads,
		"Request.Method":                          gives(harmless),
		"Request.Host":                            gives(fromClient(host)),
		"Header.Set Header.Add":                   takes(Header, 1),
		"Header.Get":                              takes(Header, Receiver),
		"Request.SetBasicAuth":                    {Model: SetsBasicAuth, Fate: Leaves},
		"Request.BasicAuth":                       {Model: GetsBasicAuth},
		"Cookie.Value":                            gives(text(shape.KindValue, shape.Unknown)),
		"Cookie.Domain":                           takes(Hostname, 0),

		"ServeFile":                opens(2),
		"ServeFileFS":              opens(3),
		"Dir.Open FileSystem.Open": opens(0),

		"Error Handle HandleFunc ServeMux.Handle ServeMux.HandleFunc": notURL,
	}
}

func netAddresses() rows {
	return rows{
		"SplitHostPort": gives(hostname).as(SplitsHost),
		"JoinHostPort":  gives(host).and(Hostname, 0),
		"Addr.String TCPAddr.String UDPAddr.String": gives(host),
		"IP.String": gives(hostname).as(PrintsIP),
		"IP.To4":    gives(harmless).as(ShowsIPv4),
		"IPv4":      gives(harmless),

		"LookupHost LookupIP LookupCNAME LookupMX LookupTXT LookupNS":    takes(Hostname, 0),
		"Resolver.LookupHost Resolver.LookupIPAddr Resolver.LookupCNAME": takes(Hostname, 1),
		"Resolver.LookupMX Resolver.LookupTXT Resolver.LookupNS":         takes(Hostname, 1),
		"Resolver.LookupIP Resolver.LookupNetIP":                         takes(Hostname, 2),
		"ParseIP":                                                        takes(Hostname, 0).as(Validates),
	}
}

// TakesBrackets reports whether the named API, which needs a host without a port, takes "[::1]" for "::1".
func TakesBrackets(name string) bool {
	return slices.Contains([]string{"Config.ServerName", "Conn.VerifyHostname", "Certificate.VerifyHostname", "VerifyOptions.DNSName"}, name)
}

// JoinsElements reports whether the named API is one of the two JoinPath, which escape a "?".
func JoinsElements(name string) bool { return strings.HasSuffix(name, ".JoinPath") }

// IsAtRoot reports whether a path is one that belongs at the root of a site, wherever the rest is mounted.
func IsAtRoot(path string) bool {
	return strings.HasPrefix(path, "/.well-known/") || slices.Contains([]string{"/robots.txt", "/favicon.ico", "/sitemap.xml"}, path)
}

// OnlyMakesRequest reports whether the named API makes a request without sending it.
func OnlyMakesRequest(name string) bool { return strings.Contains(name, ".NewRequest") }
