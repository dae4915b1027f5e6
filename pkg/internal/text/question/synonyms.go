package question

import (
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// synonymGroups has a line for each group of everyday words that stand for one another:
// synonyms, then abbreviations, then forms that the stemmer leaves apart.
const synonymGroups = `allow permit enable let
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
	query statement
	record row entry
	field column attribute
	argument parameter
	program application software
	job task
	tool utility
	plugin extension addon module
	method function routine procedure
	loop iterate repeat
	traverse walk recursive
	tree hierarchy hierarchical
	print output emit
	close disconnect quit exit
	restart reboot
	pause suspend
	resume continue
	wait delay postpone defer
	expire timeout
	crash die fail
	corrupt damage broken
	reset clear
	replace substitute overwrite
	send transmit
	compress zip shrink
	increase raise grow
	decrease reduce lower
	limit restrict cap
	tune optimize adjust
	measure benchmark
	concatenate join append
	total sum
	average mean
	count number
	duplicate repeated redundant
	unique distinct
	empty blank
	missing absent
	old obsolete outdated stale
	previous prior earlier
	temporary transient
	permanent persistent durable
	current active ongoing
	main primary master
	replica standby secondary spare
	remote external
	composite compound combined
	part portion partial subset
	whole entire full complete
	kind type
	example sample
	method technique approach
	advantage benefit
	drawback disadvantage limitation
	cause reason
	effect impact consequence
	login logon authenticate
	password passphrase credential
	disk drive storage
	memory ram
	cpu processor core
	image picture photo
	money monetary currency price
	salary wage pay
	employee staff worker
	customer client
	company firm business
	law statute legislation regulation
	doctor physician
	drug medicine medication
	illness disease
	car vehicle automobile
	admin administrator superuser
	app application
	auth authentication
	auto automatic
	config configuration
	db database
	dir directory
	doc documentation
	env environment
	id identifier
	info information
	init initialize
	param parameter
	regex regexp
	repo repository
	stats statistics
	sync synchronize synchronous
	async asynchronous
	temp temporary
	tls ssl
	url uri
	big bigger biggest larger largest
	small smaller smallest
	high higher highest
	low lower lowest
	long longer longest
	child children
	person people
	index indices
	analysis analyze analyse
	write wrote written
	choose chose chosen
	hide hidden
	lose lost loss
	send sent
	build built
	keep kept
	hold held`

var synonyms = sync.OnceValue(func() map[string]terms.Set {
	all := map[string]terms.Set{}
	for line := range strings.Lines(synonymGroups) {
		for _, stem := range stemsOf(line) {
			others := slices.DeleteFunc(strings.Fields(line), func(word string) bool { return terms.Stem(word) == stem })
			all[stem] = terms.Distinctive(strings.Join(append(others, all[stem].Words...), " "))
		}
	}
	return all
})

// Synonyms returns the terms that an author may have written in place of an asker's.
func Synonyms(stem string) terms.Set { return synonyms()[stem] }
