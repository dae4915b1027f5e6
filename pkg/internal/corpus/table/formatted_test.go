package table

import "testing"

func TestURLsAsFormattersWriteThem(t *testing.T) {
	const url = "https://a.example/_b_/__init__.py?q=*c*"
	for _, cell := range []string{
		url, "<" + url + ">", "[" + url + "](" + url + ")", "[the page](<" + url + ">)", "`" + url + "`",
		"https://a.example/*b*/**init**.py?q=*c*", `https://a.example/\_b\_/\_\_init\_\_.py?q=\*c\*`, `<https://a.example/_b_/__init__.py?q=*c>\*`,
	} {
		if row := Parse(Sources, Sources.Header()+"| "+cell+" | P | | | |\n").Find(url); row == nil || row.Get(URL) != url {
			t.Errorf("%s is not read as the URL", cell)
		}
	}
}

func TestAlignedTableGetsItsBarsBack(t *testing.T) {
	const aligned = `# Map

  ------------------------------------------------
  ID    Subtopic   Why it     Status   Covered by
                   matters
  ----- ---------- ---------- -------- -----------
  D-1   潮汐 a\|b  It sets    GAP
                   the time.

  D-2   Fees                  COVERED  U-1
  ------------------------------------------------

Below.
`
	if row := Parse(Map, aligned).Find("D-2"); row == nil || row.FileLine() != 10 {
		t.Fatalf("got %+v", row)
	}
	want := "# Map\n\n" + Map.Header() + "| D-1 | 潮汐 a\\|b | It sets the time. | GAP |  |\n| D-2 | Tolls |  | COVERED | U-1 |\n\nBelow.\n"
	if got := apply(t, aligned, Edit{Cells: Cells{ID: "D-2", Subtopic: "Tolls"}}); got != want {
		t.Errorf("got %q", got)
	}
}
