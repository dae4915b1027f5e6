package citations

import (
	"fmt"
	"strings"
	"testing"
)

// claimsIn lists a report's claims, each with its URLs and markers. "@/" stands for a site.
func claimsIn(t *testing.T, name, source string) string {
	doc, err := Load(t.Context(), name, []byte(strings.ReplaceAll(source, "@/", "https://a.example/")))
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, c := range Read(doc, Options{}).Claims {
		lines = append(lines, strings.Join(append(append([]string{c.Text}, c.URLs...), c.Markers...), " "))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "https://a.example/", "@/")
}

func TestMarks(t *testing.T) {
	const sails, cited = "It sails. [1]\n\n", "It sails. @/1"
	const works = "\n\nWorks cited\n\n1. A, @/1\n2. B, @/2\n3. C, @/3"
	for _, test := range [][3]string{
		{"earlier list", sails + "## References\n\n1. Berg, Ferries.\n\nReferences:\n[1] @/1", cited},
		{"earlier list of links", sails + "## Sources\n\n1. [B](@/b)\n\nReferences:\n[1] @/1", cited},
		{"further reading", sails + "## Further reading\n\n1. [B](@/b)\n\n## Sources\n\n1. @/1", cited},
		{"further reading after print", sails + "## References\n\n1. Berg, Ferries.\n\n## See also\n\n1. @/b", "It sails."},
		{"conversation", sails + "Sources:\n[1] Berg, Ferries.\n\nIt is red. [1]\n\nSources:\n[1] @/2", "It sails.\nIt is red. @/2"},
		{"mark on a fence", sails + "```\nThe boat is a ferry\n``` [2]\n\n```\na[3]\n```\nReferences:\n[1] @/1\n[2] @/2", cited + " @/2"},
		{"title with a remark", "It sails ([T](@/1)).\n\n**References:** (selected)\n- Berg (2020). Boats ([T](@/2)).", cited},
		{"parts of a bold list", "It sails ([T](@/1)).\n\n**References:**\n\nBerg, A. Boats. [T](@/2).\n\nLee, B. Ships. [T](@/2).\n\n**Web**\n\n- [Boats of 2020](@/3)", cited},
		{"note on sources", "Sources: (our own count)\n\n- It sails ([T](@/1)).", cited},
		{"span", `It sails.<span class="citation">1</span><span class="citation">2</span>` + works, cited + " @/2"},
		{"number after a word", "It passes the old mill3, which is red." + works, "It passes the old mill, which is red. @/3"},
		{"number in a name", "It sails.1 It plays mp3, emits CO2, and runs python3." + works, cited},
		{"number in a name, among links", "It sails ([T](@/1)). It uses foo2." + works, cited},
		{"joined links", "It serves [Tern][a], [Auk][a] and [Gull][b] daily.\n\n[a]: @/1\n[b]: @/2", "It serves Tern, Auk and Gull daily. @/1 @/2"},
		{"joined sites", "[a.org](@/1) and [b.org](@/2) list it.", "a.org and b.org list it. @/1 @/2"},
		{"joined marks", "It sails [source](@/1) and [source](@/2).", cited + " @/2"},
		{"no definition", "It has [two decks][plan]. Take m[row][col] or [x][y].", "It has two decks. [two decks][plan]"},
		{"source cell", "| A | B | Source |\n|-|-|-|\n| [Cars](@/2) | 12 | [Weekly](@/1), 2025 |", "Cars | 12 @/2 @/1"},
		{"source of energy", "| Source | Share |\n|-|-|\n| Wind [1] | 12% |" + works, "Wind | 12% @/1"},
		{"angle brackets", "It sails (https://doi.org/10.5555/1(2)3<S4:AB>2.0.CO;2).", "It sails. https://doi.org/10.5555/1(2)3%3CS4:AB%3E2.0.CO;2"},
		{"doubled resolver", sails + "[1] https://doi.org/[https://doi.org/10.5555/x](https://doi.org/10.5555/x)", "It sails. https://doi.org/10.5555/x"},
		{"inline notes", "It sails.^[See [T](@/1). It is old.] It is red.^[A remark.] It is big^[@/2].", cited + "\nIt is big. @/2"},
		{"label", "It takes 42 minutes [timetable](@/1). It sails twice a day [annual report](@/2).", "It takes 42 minutes. @/1\nIt sails twice a day. @/2"},
		{"name as label", "It has 12 seats [Harbour Trust](@/1), [Lee, 2020](@/2).", "It has 12 seats. @/1 @/2"},
	} {
		if got := claimsIn(t, "r.md", test[1]); got != test[2] {
			t.Errorf("%s: got %q, want %q", test[0], got, test[2])
		}
	}
}

func TestClosingLinkThatIsContent(t *testing.T) {
	for _, sentence := range []string{
		"It is in the [timetable]", "It carries [12 cars]", "The ferry serves [Norland]", "It takes 42 minutes [longer]",
		"It has 12 cars [on each trip]", "They issued a revised [timetable]", "The firm acquired [Harbour News]", "Dogs [stay on deck]",
	} {
		if got, want := claimsIn(t, "r.md", sentence+"(@/1)."), strings.NewReplacer("[", "", "]", "").Replace(sentence)+". @/1"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestListTitles(t *testing.T) {
	for _, title := range []string{
		"Quellenangaben", "Références bibliographiques", "Fuentes consultadas", "Referências", "Riferimenti bibliografici",
		"Literatuurlijst", "Список использованной литературы", "七、参考资料", "出典", "参考文献 (References)",
	} {
		if got := claimsIn(t, "r.md", "It sails. [2]\n\n## "+title+"\n\n1. Berg, Boats.\n2. [T](@/1)\n\n## End\n\nThat is all."); got != "It sails. @/1" {
			t.Errorf("%s: got %q", title, got)
		}
	}
}

func TestListsOfDivs(t *testing.T) {
	for _, entry := range []string{
		`<div><span class="source-number">%d</span><div><div>Timetable</div><a href="@/%[1]d">site</a></div></div>`,
		`<div class="reference"><b>%d.</b><a href="@/%[1]d">Timetable</a></div>`,
		`<div><div>[%d] Timetable</div><div><a href="@/%[1]d">site</a></div></div>`,
		`<div><div>%d</div><div>Timetable</div><div><a href="@/%[1]d">site</a></div></div>`,
		`<div id="ref-%d"><h4>Timetable</h4><a href="@/%[1]d">site</a></div>`,
	} {
		page := `<p>It is 9 m<span class="citation">2</span>.<h2>Sources</h2><div class="sources-list">`
		if strings.HasPrefix(entry, "<div><div>%d") {
			page = strings.Replace(page, "sources-list", "", 1)
		}
		if got := claimsIn(t, "r.html", page+fmt.Sprintf(entry, 1)+fmt.Sprintf(entry, 2)); got != "It is 9 m. @/2" {
			t.Errorf("%s: got %q", entry, got)
		}
	}
}

func TestWrappedURLs(t *testing.T) {
	// A bar is a wrap, and a space is a space.
	for _, text := range []string{
		"See https://a.example/b/|fares-2024.html for more.", "https://a.|example/b/|c/d_|e?|f=1 (2020)", "https://|a.example/b/|fares",
		"https://doi.org/|10.5555/j.|cell.2020.01", "https://a.example/revi|ews/x.pdf.", "At https://a.example/ and/or here.",
		"It is at https://a.example/ today.", "https://a.example/b. Accessed 2024.", "https://a.example/ 12/03/2024",
		"https://a.example/ https://b.example/c", "https://a.example/ well-known boats sail.", "(https://a.example/) a/b",
	} {
		if got, want := joinWrappedURLs(strings.ReplaceAll(text, "|", " ")), strings.ReplaceAll(text, "|", ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
