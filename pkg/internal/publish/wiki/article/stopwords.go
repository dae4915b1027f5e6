package article

import (
	"sync"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// broadStems has the stems of words that say little alone, but may make half a tag, as in "command-line".
var broadStems = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range wordSet(`code command data directory element field file folder input level line mode output path program string system text`)() {
		stems[terms.Stem(word)] = true
	}
	return stems
})

var wordsBeforeNouns = wordSet(`a an the each every its their our your of in for with from per der die das ein eine le la les un une el los`)

// vagueWords lists words that any document may use often. A fixed list stands in for
// the statistics of a corpus, which would change old pages when a source is added.
var vagueWords = wordSet(`
	able above across actual add adding additional after again against all allow along already also always among another any
	appropriate argument around available based basic because become before behavior behaviour being below best better between both
	call can cannot case certain change chapter class come common contain containing content corresponding could cover current
	default define describe description detail did different directly document documentation does doing done down during
	each either else empty end enough entry etc even ever every example except exist existing false few find first follow following
	form found full function further general get give given good got had help here hold however html include including index
	information inside instance instead into introduction item its just keep kind know known last later least less let like
	list long look made main make making manual many may mean method might module more most much multiple must name need never
	new next non none normal not note now number object off often old once one only option optional order original other
	otherwise out over overview own page parameter part particular per please possible present previous provide put rather
	result return right rst run said same say second section see seen set several shall should show shown similar simple since
	single some something special specific specify standard start still such suite summary support sure synopsis take than
	their them then there these they thing those though three through thus time too true try two txt type under underlying unless until equivalent sufficient
	upon usage use used useful user using value various version very via want way well were whether which while whole whose
	will with within without work would yet you your
	four five six seven eight nine ten twelve twenty hundred thousand minute hour day week month year
	kept held sent went gone taken written goes supersede
	aber auch auf aus bei das dass dem den der des die ein eine einem einen einer für ist mit nach nicht oder sich sie sind und von werden wird zum zur
	aux avec ces cette dans est les par pas plus pour que qui sont sur une
	como con del las los más para por una`)
