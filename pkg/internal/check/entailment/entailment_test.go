package entailment

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
)

func TestClauses(t *testing.T) {
	for claim, want := range map[string][]string{
		"The ferry runs daily, and it also serves tea.":                  {"The ferry runs daily", "it also serves tea"},
		"The pier was closed because of a crack in its deck.":            {"The pier was closed", "a crack in its deck"},
		"Although the fare went up, more people took the ferry.":         {"the fare went up", "more people took the ferry"},
		"She joined the crew in May and became its captain in June.":     {"She joined the crew in May", "became its captain in June"},
		"The ferry takes cars, vans, and bicycles of any size at all.":   nil,
		"The fare went up in May, according to the harbour office.":      nil,
		`The sign says "the ferry is full, and no more cars may board".`: nil,
	} {
		if got := clausesOf(claim); !slices.Equal(got, want) {
			t.Errorf("%s\ngot  %q\nwant %q", claim, got, want)
		}
	}
}

// recorder gives every pair the same answer.
type recorder struct {
	answer Chances
	pairs  []Pair
}

func (*recorder) Name() string         { return "recorder" }
func (*recorder) IsMultilingual() bool { return false }

func (r *recorder) Classify(_ context.Context, pairs []Pair) ([]Chances, error) {
	r.pairs = append(r.pairs, pairs...)
	return slices.Repeat([]Chances{r.answer}, len(pairs)), nil
}

func pairsFor(t *testing.T, claim, title, page string, answer Chances) []Pair {
	t.Helper()
	lexicon, model := lexical.NewLexicon(), &recorder{answer: answer}
	source := lexicon.Prepare(page, title)
	if _, err := Judge(t.Context(), model, Case{Claim: claim, Lexicon: lexicon, Source: source, Title: title, Words: lexicon.Judge(claim, nil, source)}); err != nil {
		t.Fatal(err)
	}
	return model.pairs
}

func TestPremiseHasTitleHeadingsAndHeaders(t *testing.T) {
	for _, c := range []struct{ claim, page, want string }{
		{"Dogs ride for nothing.", "## Dogs\n\nThey ride **free** on the upper deck.", "Ferry. Dogs. They ride free on the upper deck."},
		{"A child pays 4 euros.", "| Ticket | Price |\n|---|---|\n| Child | 4 euros |", "Ticket: Child, Price: 4 euros."},
	} {
		if pairs := pairsFor(t, c.claim, "Ferry", c.page, Chances{Neutral: 1}); len(pairs) != 1 || !strings.Contains(pairs[0].Premise, c.want) {
			t.Errorf("%s: the model read %q, want one premise with %q", c.claim, pairs, c.want)
		}
	}
}

func TestPassesAreSkipped(t *testing.T) {
	paragraphs := []string{"Bicycles travel free on every sailing."}
	for day := range strings.FieldsSeq("Monday Tuesday Wednesday Thursday Friday Saturday Sunday") {
		paragraphs = append(paragraphs, "On "+day+" the first sailing waits for the train from the city, and the last one waits for the cinema to close.")
	}
	page := strings.Join(paragraphs, "\n\n") + "\n\n"
	const reworded = "On each sailing, bicycles go free."
	for _, c := range []struct {
		claim  string
		answer Chances
		want   int
	}{
		{"Bicycles travel free on every sailing.", Chances{Neutral: 1}, 0},
		{`Bicycles are "welcome aboard" on every sailing.`, Chances{Neutral: 1}, 0},
		{reworded, Chances{Entails: 1}, 1},
		{reworded, Chances{Neutral: 1}, 2},
	} {
		if pairs := pairsFor(t, c.claim, "", page, c.answer); len(pairs) != c.want {
			t.Errorf("%s with %v: the model read %q, want %d pairs", c.claim, c.answer, pairs, c.want)
		}
	}
}

const settings = "`idle_limit` (`integer`)\n\nHow long a session may wait. The default is five minutes.\n\n" +
	"`warn_after` (`integer`)\n\nWhen to warn. The default is 30 seconds.\n\n" +
	"`log_waits` (`boolean`)\n\nThis records each session that reaches `idle_limit`.\n"

func TestModelReadsAmountsInTheSourcesUnit(t *testing.T) {
	for claim, want := range map[string]string{
		"idle_limit defaults to 300 seconds.": "idle_limit defaults to five minutes.",
		"idle_limit is not 400 seconds.":      "idle_limit is not 400 seconds.",
	} {
		lexicon, model := lexical.NewLexicon(), &recorder{}
		if _, err := Read(t.Context(), model, Case{Claim: claim, Lexicon: lexicon, Source: lexicon.Prepare(settings, "")}); err != nil {
			t.Fatal(err)
		}
		if got := model.pairs[len(model.pairs)-1].Hypothesis; got != want {
			t.Errorf("the model read %q, want %q", got, want)
		}
	}
}

func TestPremiseLeavesOutOtherSettings(t *testing.T) {
	lexicon := lexical.NewLexicon()
	for _, c := range []struct {
		claim, sentence string
		want            bool
	}{
		{"idle_limit defaults to 300 seconds.", "30 seconds", false},
		{"idle_limit defaults to 300 seconds.", "records each session", true},
		{"idle_limit is five minutes, and it will warn at 30 seconds.", "30 seconds", true},
		{"The default is some seconds.", "30 seconds", true},
	} {
		text := rank(lexicon.Overlap(c.claim, lexicon.Prepare(settings, "")), "").premise(wide).text
		if strings.Contains(text, c.sentence) != c.want {
			t.Errorf("%s: the premise is %q, want %q in it: %v", c.claim, text, c.sentence, c.want)
		}
	}
}
