package rules

import "github.com/citekit/citekit/pkg/stream"

// Tally returns what diagnostics add up to, with no checks named. With strict,
// it first makes each warning among them a failure, but for a redaction's notice.
func Tally(diagnostics []stream.Diagnostic, strict bool) stream.Verdict {
	counts := map[string]int{string(stream.Pass): 0, string(stream.Warn): 0, string(stream.Fail): 0}
	for i := range diagnostics {
		d := &diagnostics[i]
		if strict && d.Severity == stream.Warn && !isRedactionNotice(*d) {
			d.Severity = stream.Fail
		}
		counts[string(d.Severity)]++
	}
	return stream.Verdict{Pass: counts[string(stream.Fail)] == 0, Counts: counts}
}
