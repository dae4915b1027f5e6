package draft

// isSemanticMatch reports whether an embedding model holds a passage to mean what is
// asked. A name has no paraphrase, so none is near if the sources lack one.
func (n *weightedTerms) isSemanticMatch(f *passageHit) bool {
	const nearEnough = 0.5
	return f.Closeness >= nearEnough && n.unknown&n.names == 0
}
