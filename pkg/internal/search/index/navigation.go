package index

// IsNavigation reports whether a passage does little but point elsewhere.
func (p Passage) IsNavigation() bool { return quality(p) < 1.5*navigationQuality }
