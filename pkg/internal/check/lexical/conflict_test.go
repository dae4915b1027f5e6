package lexical

import (
	"testing"

	"github.com/citekit/citekit/pkg/internal/text/quote"
)

const bridgePage = `# Mill Bridge

The weight limit is 12 tonnes. Lorries of 38 tonnes must use the bypass. The bridge opened in 1932.
It was last inspected on 3 March 2021. The crossing takes 42 minutes. The toll is $10 a month.
The deck is 4,213 metres long. It carries 40 passengers and 12 cars. A key may make 60 requests a minute.
Dogs are not allowed. Cycles are allowed, and no ticket is needed. Readings are not kept after thirty days.
Session locks are released at the end. The ramp is unsafe in frost. The kiosk closes on Mondays.
The default is 100. It runs version 3.1.4 of the software. Repairs take 10 to 15 days. No horses are permitted on the deck.

桥梁限重12吨。卡车不可以通行。
`

func TestFindConflict(t *testing.T) {
	const limit, crossing = " [quote: is 12 tonnes]", " [quote: takes 42 minutes]"
	lexicon := NewLexicon()
	for want, findings := range map[bool][]string{
		true: {
			"44 tonnes." + limit, "The limit is 44t." + limit, "The limit is 44 tonnes." + limit, "Lorries up to 44 tonnes may cross." + limit, "The weight limit is 38 tonnes." + limit,
			"It has a 44-tonne limit." + limit, "The limit is forty-four tonnes." + limit, "The limit is 12 kg." + limit, "The limit is 24 tonnes." + limit,
			"The limit is about 44 tonnes." + limit, "The limit is 13 tonnes." + limit, "The limit is not 12 tonnes." + limit,
			"The weight limit is 44 tonnes.", "The weight limit is 44 tonnes. [quote: The weight limit]", "The crossing takes 24 minutes." + limit,
			"The crossing takes 2 hours." + crossing, "It takes under 30 minutes." + crossing,
			"It opened in 1923. [quote: opened in 1932]", "The bridge opened in 1933.", "Inspected on 4 March 2021. [quote: inspected on 3 March 2021]",
			"Inspected in April 2021. [quote: inspected on 3 March 2021]", "The toll is $12 a month. [quote: toll is $10]",
			"It carries 40 cars. [quote: 40 passengers and 12 cars]", "600 requests a minute. [quote: 60 requests a minute]",
			"The default is 200. [quote: default is 100]", "It runs version 3.2.4. [quote: runs version 3.1.4]", "Repairs take 30 days. [quote: take 10 to 15 days]",
			"Dogs are allowed. [quote: Dogs are not allowed]", "Dogs are allowed on board. [quote: Dogs are not allowed]", "Dogs are allowed.",
			"Cycles aren't allowed. [quote: Cycles are allowed]", "Horses are permitted. [quote: horses are permitted on the deck]",
			"The ramp is safe in frost. [quote: ramp is unsafe]", "The kiosk closes on Tuesdays. [quote: closes on Mondays]",
			"限重44吨。[quote: 桥梁限重12吨]", "卡车可以通行。[quote: 卡车不可以通行]",
		},
		false: {
			"The limit is 12 tonnes." + limit, "The limit is twelve tonnes." + limit, "The limit is 12t." + limit, "The limit is 12,000 kg." + limit, "The limit is 13.2 tons." + limit,
			"The limit is 26,455 pounds." + limit, "A 44-tonne lorry must go elsewhere." + limit, "Our 44 tonnes are too heavy." + limit,
			"Lorries of 44 tonnes cannot cross." + limit, "Lorries over 12 tonnes are not allowed." + limit, "The limit is 12 tonnes; a tanker weighs 44 tonnes." + limit,
			"Lorries of 38 tonnes use the bypass." + limit, "As of 2026 the limit holds; see E-02 and page 7." + limit, "A van of 3.5 tonnes is under the limit." + limit,
			"Under an hour." + crossing, "About 45 minutes." + crossing, "It takes 40 minutes." + crossing, "It takes 0.7 hours." + crossing,
			"A round trip takes 84 minutes." + crossing, "Three crossings take 126 minutes." + crossing, "It takes 40-45 minutes." + crossing,
			"More than 30 minutes." + crossing, "It takes half an hour or more." + crossing,
			"The toll is $120 a year. [quote: toll is $10 a month]", "3,600 requests an hour. [quote: 60 requests a minute]",
			"The deck is 4.2 km long. [quote: is 4,213 metres long]", "The deck is 2.6 miles long. [quote: is 4,213 metres long]",
			"It opened in the 1930s. [quote: opened in 1932]", "It opened before 1940. [quote: opened in 1932]", "Inspected in 2021. [quote: on 3 March 2021]",
			"Inspected on 2021-03-03. [quote: on 3 March 2021]", "It runs version 3.1. [quote: runs version 3.1.4]", "Repairs take 12 days. [quote: take 10 to 15 days]",
			"Dogs are banned. [quote: Dogs are not allowed]", "No dogs. [quote: Dogs are not allowed]", "Cycles are allowed. [quote: no ticket is needed]",
			"Readings are kept for thirty days. [quote: not kept after thirty days]", "Locks are not released by a rollback. [quote: released at the end]",
			"The ramp is not safe in frost. [quote: ramp is unsafe]", "The kiosk opens on Tuesdays to Sundays. [quote: closes on Mondays]",
			"限重12吨。[quote: 桥梁限重12吨]", "卡车不能通行。[quote: 卡车不可以通行]",
		},
	} {
		for _, finding := range findings {
			quotes, _ := quote.Parse(finding)
			if got := lexicon.FindConflict(quote.Without(finding), quotes, bridgePage); (got != nil) != want {
				t.Errorf("%s: got %+v", finding, got)
			}
		}
	}
}
