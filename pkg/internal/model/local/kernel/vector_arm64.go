package kernel

// Every arm64 processor has NEON.
var hasVectors = true
