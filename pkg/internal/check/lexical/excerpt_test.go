package lexical

import (
	"strings"
	"testing"
)

func TestExcerpt(t *testing.T) {
	long := "The ferry " + strings.Repeat("sails on and on, ", 80) + "and docks."
	for _, c := range []struct{ source, claim, want string }{
		{manual, "sort_mem defaults to 64 MB.", "sort_mem (integer): The default value is 4MB."},
		{manual, "A table can have at most 1,664 columns.", "Item: columns per table; Upper limit: 1,600."},
		{"It rains. The **old** [ferry](x) is _very_ `slow`.[^1] It snows.", "The old ferry is slow.", "The old ferry is very slow."},
		{"Dogs ride free. It rains. Cats pay double.", "Dogs ride free and cats pay double.", "Dogs ride free. … Cats pay double."},
	} {
		l := NewLexicon()
		source := l.Prepare(c.source, "")
		if got := l.Excerpt(c.claim, l.Judge(c.claim, nil, source).Passage, source); got != c.want {
			t.Errorf("%s: got %q, want %q", c.claim, got, c.want)
		}
	}
	l := NewLexicon()
	if got := l.Excerpt("The ferry sails.", "The ferry sails", l.Prepare(long, "")); !strings.HasPrefix(got, "The ferry") || !strings.HasSuffix(got, " …") {
		t.Errorf("a cut sentence is %q", got)
	}
	if got := l.Excerpt("The ferry sails.", "The bus sails", l.Prepare(long, "")); got != "" {
		t.Errorf("a foreign passage is %q", got)
	}
}

func TestExcerptNamesTheRightSetting(t *testing.T) {
	const page = "`log_hints` (`boolean`)\n\nThe default is off.\n\n`log_zip` (`boolean`)\n\nThe default is off.\n\n" +
		"`port` (`integer`)\n\nThe server listens on 5432.\n"
	for _, c := range []struct{ claim, passage, want string }{
		{"log_zip is on by default.", "The default is off.", "log_zip (boolean): The default is off."},
		{"log_hints is on by default.", "The default is off.", "log_hints (boolean): The default is off."},
		{"The server listens on 5433.", "The server listens on 5432.", "port (integer): The server listens on 5432."},
	} {
		l := NewLexicon()
		if got := l.Excerpt(c.claim, c.passage, l.Prepare(page, "")); got != c.want {
			t.Errorf("%s: got %q, want %q", c.claim, got, c.want)
		}
	}
}
