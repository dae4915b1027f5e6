package bibliography

import (
	"slices"

	"github.com/citekit/citekit/pkg/stream"
)

// fields are those of one entry, in order. Each value is in the syntax of the entry's format.
type fields []stream.EntryField

func (f fields) index(name string) int {
	return slices.IndexFunc(f, func(field stream.EntryField) bool { return field.Name == name })
}

func (f fields) get(name string) string {
	if i := f.index(name); i >= 0 {
		return f[i].Value
	}
	return ""
}

// set replaces a field or adds it. An empty value removes it.
func (f *fields) set(name, value string) {
	switch i := f.index(name); {
	case i >= 0 && value == "":
		*f = slices.Delete(*f, i, i+1)
	case i >= 0:
		(*f)[i].Value = value
	case value != "":
		*f = append(*f, stream.EntryField{Name: name, Value: value})
	}
}

// fill adds a field that is missing.
func (f *fields) fill(name, value string) {
	if f.index(name) < 0 {
		f.set(name, value)
	}
}

// synonyms are the other fields from which a value may have been read.
var synonyms = map[string][]string{
	"journal": {"journaltitle"}, "year": {"date"}, "title": {"subtitle"}, "archiveprefix": {"eprinttype"}, "DOI": {"doi"}, "URL": {"url"},
}

// patched returns an entry as its author wrote it, with only the changes that lead from cited to corrected.
func patched(original, cited, corrected fields) fields {
	out := slices.Clone(original)
	for _, field := range slices.Concat(cited, corrected) {
		switch before, after := cited.get(field.Name), corrected.get(field.Name); before {
		case after:
		case "":
			out.fill(field.Name, after)
		default:
			out.set(field.Name, after)
			for _, synonym := range synonyms[field.Name] {
				out.set(synonym, "")
			}
		}
	}
	return out
}
