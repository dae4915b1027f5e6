package brief

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	first := draftNumber(1).Over("")
	if written, _ := Split(draftNumber(2).Over("")); written != Unanswered(first) {
		t.Errorf("two drafts differ in what people wrote:\n%s", written)
	}
	written, own := Split(first)
	if got := own.Into(written, strings.Clone); got != first {
		t.Errorf("splitting changes it:\n%s", got)
	}
	written, own = Split(strings.Replace(first, "draft 1, line two", "my remark", 1))
	again := draftNumber(2).Over(own.Into(written, strings.ToUpper))
	if strings.Count(again, "my remark") != 1 || strings.Contains(again, "DRAFT 1") {
		t.Errorf("a remark is lost, or a rewritten line is taken for one:\n%s", again)
	}
}
