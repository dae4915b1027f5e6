package urls

// HasCredentials reports whether target holds a user name, a password or a token,
// or held one before it was redacted.
func HasCredentials(target string) bool {
	parsed, err := Parse(target)
	return Redact(target) != target || HasRedaction(target) || err == nil && parsed.User != nil
}

// IsShareable reports whether a third party may be told of target: nothing in
// its spelling is secret or private.
func IsShareable(target string) bool {
	parsed, err := Parse(target)
	return err == nil && !HasCredentials(target) && !LooksPrivate(parsed.Hostname())
}
