package missingencode

import "net/http"

func CopyHeaders(bucket, key string) map[string]string {
	return map[string]string{"x-amz-copy-source": bucket + "/" + key} // want `missing-encode: key`
}

func SetCopySource(header http.Header, bucket, key string) {
	header["X-Amz-Copy-Source"] = []string{bucket + "/" + key} // want `missing-encode: key`
}

// Outside an http.Header, a plain word may be any key.
func Journey(root, to string) map[string]string {
	return map[string]string{"Destination": root + to}
}
