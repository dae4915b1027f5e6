package usercopy

import "github.com/citekit/citekit/pkg/internal/sys/settings"

// Pair returns the copy as a value of --source.
func (c Copy) Pair() string { return c.URL + "=" + c.Path }

// Admit lets a pipeline read the files of these --source values, and returns
// them as cite-plan's flags.
func Admit(s *settings.Values, pairs []string) (flags []string, err error) {
	copies, err := Parse(pairs)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, c := range copies {
		flags, paths = append(flags, "--source", c.Pair()), append(paths, c.Path)
	}
	return flags, s.Add("allow-dir", paths...)
}

// OfflineAudit names the pipeline that audits with no network, given what
// [Admit] returned.
func OfflineAudit(flags []string) string {
	if len(flags) > 0 {
		return "audit-supplied"
	}
	return "audit-offline"
}
