package rules

import (
	"slices"
	"sync"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

// attempts is the URLs that the ledger has tried.
type attempts struct {
	// reached is true for an entry's own URL, and false for one that was only asked for.
	reached map[string]bool
	// lengths gives the lengths of the URLs that start with each byte.
	lengths [256][]int
}

func (s *checkInput) listAttempts() *attempts {
	a := &attempts{reached: make(map[string]bool, len(s.Ledger.Entries))}
	for _, entry := range s.Ledger.Entries {
		if entry.URL == "" {
			continue
		}
		for _, url := range []string{entry.AskedURL(), entry.URL} {
			a.reached[url] = a.reached[url] || url == entry.URL
			if !slices.Contains(a.lengths[url[0]], len(url)) {
				a.lengths[url[0]] = append(a.lengths[url[0]], len(url))
			}
		}
	}
	return a
}

// areNamedIn reports whether any of the URLs is part of a text.
func (a *attempts) areNamedIn(text string) bool {
	for i := range len(text) {
		for _, length := range a.lengths[text[i]] {
			if _, tried := a.reached[text[i:min(len(text), i+length)]]; tried {
				return true
			}
		}
	}
	return false
}

func reportUnattempted(p *pass) {
	tried := sync.OnceValue(p.listAttempts)
	wasTried := func(e *evidence) bool {
		return e.fetch != nil && e.fetch.URL != "" || tried().reached[e.Get(table.URL)]
	}
	for _, u := range p.unknowns {
		if u.status == table.KnownUnknown && !slices.ContainsFunc(u.cites, wasTried) && !tried().areNamedIn(u.Get(table.Citations)) {
			p.rowf(u.Row, "was accepted with no recorded attempt to answer it")
		}
	}
}
