package settings

// Section is the heading under which help lists a setting's flag.
type Section string

// The sections.
const (
	sectionSearch  Section = "Searching"
	sectionSelect  Section = "Choosing pages"
	sectionFetch   Section = "Fetching"
	sectionAccess  Section = "Access"
	sectionContent Section = "Page content"
	sectionArchive Section = "Web archive"
	sectionCheck   Section = "Checking"
	sectionSeal    Section = "Sealing"
	sectionModel   Section = "Language models"
	sectionRequest Section = "Serving requests"
	sectionFleet   Section = "Fleet server"
	sectionLimit   Section = "Size limits"
)

// Sections returns the sections in the order that help shows them.
func Sections() []Section {
	return []Section{
		sectionRequest, sectionFleet, sectionSearch, sectionSelect, sectionFetch, sectionAccess,
		sectionContent, sectionArchive, sectionCheck, sectionSeal, sectionModel, sectionLimit,
	}
}
