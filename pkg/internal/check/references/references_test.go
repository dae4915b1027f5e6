package references

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/testscripts/soak"
)

// work sets one field. Authors are written "Family, Given; ...", and may end in "et al.".
func work(field, value string) (w stream.Work) {
	switch field {
	case Title:
		w.Title = value
	case Venue:
		w.Venue = value
	case Authors:
		value, w.MoreAuthors = strings.CutSuffix(value, " et al.")
		for name := range strings.SplitSeq(value, "; ") {
			family, given, _ := strings.Cut(name, ", ")
			w.Authors = append(w.Authors, stream.Author{Family: family, Given: given})
		}
	}
	return w
}

func TestCompare(t *testing.T) {
	const three = "Müller, Ada; van Dam, Cy; Li, Bo"
	for _, c := range []struct {
		field, cited, found string
		same                bool
	}{
		{Title, "Modelling β-cell behaviour", `Modeling $\beta$ Cell Behavior.`, true},
		{Title, "Moss cools roofs", "Moss cools roofs: a field trial", true},
		{Title, "Moss cools roofs", "RETRACTED: Moss cools roofs", true},
		{Title, "Moss cools roofs: a review", "Moss cools roofs: a field trial", false},
		{Title, "On -accurate roofs", `On $\varrho$-Accurate Roofs`, true},
		{Authors, "al., Ada Müller et", three, true},
		{Title, "Moss warms roofs", "Moss cools roofs", false},
		{Authors, "Mueller, A.; Dam, C. van; Bo, Li", three, true},
		{Authors, "Muller, A. et al.", three, true},
		{Authors, "The Roof Study Group", three, true},
		{Authors, "Li, B. et al.", three, false},
		{Authors, "Müller, A.; Li, B.", three, false},
		{Authors, "Müller, A.; van Dam, C.; Roe, D.", three, false},
		{Venue, "Proc. Natl. Acad. Sci. U.S.A.", "Proceedings of the National Academy of Sciences", true},
		{Venue, "N Engl J Med", "The New England Journal of Medicine", true},
		{Venue, "NEJM", "The New England Journal of Medicine", true},
		{Venue, "The Lancet", "Lancet (London, England)", true},
		{Venue, "British Medical Journal", "BMJ", true},
		{Venue, "NIPS 2017", "Advances in Neural Information Processing Systems 30", true},
		{Venue, "KDD '16", "Proceedings of the 22nd ACM SIGKDD International Conference on Knowledge Discovery and Data Mining", true},
		{Venue, "NAACL-HLT", "Proceedings of the 2019 Conference of the North", true},
		{Venue, "ECCV", "Lecture Notes in Computer Science", true},
		{Venue, "Nature", "Nature Communications", false},
		{Venue, "ICML", "International Conference on Learning Representations", false},
		{Venue, "ICCV", "IEEE/CVF Conference on Computer Vision and Pattern Recognition (CVPR)", false},
	} {
		differences := Compare(&stream.Reference{Cited: work(c.field, c.cited)}, &Known{Work: work(c.field, c.found)})
		if len(differences) == 0 != c.same {
			t.Errorf("%q against %q: %v", c.cited, c.found, differences)
		}
	}
}

func TestWorkMatchesItself(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		w := work(rapid.SampledFrom([]string{Title, Authors, Venue}).Draw(t, "field"), rapid.String().Draw(t, "value"))
		if differences := Compare(&stream.Reference{Cited: w}, &Known{Work: w}); differences != nil {
			t.Fatal(differences)
		}
	})
}
