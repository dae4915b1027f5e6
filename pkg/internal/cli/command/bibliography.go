package command

import "github.com/urfave/cli/v3"

// BibliographyFlag returns --bibliography, for the commands that read a report.
func BibliographyFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "bibliography", Usage: "look up citation keys in `FILE` (BibTeX, CSL-JSON or RIS), not in the files that the report names", TakesFile: true}
}

// BibliographyArgs returns each --bibliography that was given, to pass on.
func (c *Call) BibliographyArgs() (args []string) {
	for _, file := range c.Flags.StringSlice("bibliography") {
		args = append(args, "--bibliography", file)
	}
	return args
}
