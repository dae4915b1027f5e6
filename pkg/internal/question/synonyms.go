package question

import (
	"slices"
	"strings"
	"sync"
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

var synonyms = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(alike) {
		group := stemsOf(line)
		for _, stem := range group {
			for _, other := range group {
				if other != stem && !slices.Contains(all[stem], other) {
					all[stem] = append(all[stem], other)
				}
			}
		}
	}
	return all
})

// Synonyms returns the stems that an author may have written in place of an asker's.
func Synonyms(stem string) []string { return synonyms()[stem] }
