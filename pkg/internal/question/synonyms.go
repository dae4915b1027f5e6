package question

import (
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/terms"
)

// alike has a line for each group of everyday words that stand for one another.
const alike = `allow permit enable let
	prevent stop avoid disallow forbid block
	stop kill terminate abort cancel
	disable off
	delete remove drop erase
	create build generate define
	add insert append
	change modify alter update edit
	show display view list see report
	find search locate determine
	check verify validate test
	start begin launch
	run execute
	store save keep hold
	copy duplicate replicate
	import load
	export dump
	restore recover
	undo rollback revert
	fix repair resolve
	catch trap handle
	choose select pick
	split divide partition
	combine merge join
	convert cast transform
	compute calculate
	configure configuration setting setup
	require need force enforce
	give grant assign
	get obtain retrieve return fetch
	move migrate transfer
	monitor track watch
	sort order
	big large huge
	small little tiny
	fast faster fastest quick quickly speed performance efficient
	slow slower long duration
	maximum max limit largest
	minimum min smallest
	size space
	error failure fail exception
	problem issue
	permission privilege access
	user role account
	machine host computer
	folder directory
	text string
	option parameter setting
	cost price fee charge
	buy purchase
	same equal identical
	several multiple
	safe secure risk
	simultaneous concurrent concurrently
	ignore skip
	often frequency frequently interval
	query statement`

var synonyms = sync.OnceValue(func() map[string]terms.Set {
	all := map[string]terms.Set{}
	for line := range strings.Lines(alike) {
		for _, stem := range stemsOf(line) {
			others := slices.DeleteFunc(strings.Fields(line), func(word string) bool { return terms.Stem(word) == stem })
			all[stem] = terms.Distinctive(strings.Join(append(others, all[stem].Words...), " "))
		}
	}
	return all
})

// Synonyms returns the terms that an author may have written in place of an asker's.
func Synonyms(stem string) terms.Set { return synonyms()[stem] }
