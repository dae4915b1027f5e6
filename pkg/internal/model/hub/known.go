package hub

import "github.com/citekit/citekit/pkg/internal/sys/settings"

// known holds the models whose content this release pins. The audit workflow
// names the first one's revision in its cache key.
var known = []Model{
	{
		Repository: "MoritzLaurer/" + settings.DefaultEntailmentModel,
		Purpose:    "judges claims in English",
		Revision:   "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
		Pins: map[string]Pin{
			ConfigFile:    {1090, "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57"},
			TokenizerFile: {8656646, "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"},
			WeightsFile:   {368877646, "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"},
		},
	},
	{
		Repository: "sentence-transformers/" + settings.DefaultEmbedModel,
		Purpose:    "ranks passages by meaning",
		Revision:   "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
		Pins: map[string]Pin{
			ConfigFile:    {612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
			TokenizerFile: {466247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
			WeightsFile:   {90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
		},
	},
	{
		Repository: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
		Purpose:    "judges claims in many languages",
		Revision:   "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
		Pins: map[string]Pin{
			ConfigFile:    {1093, "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b"},
			TokenizerFile: {16316151, "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a"},
			WeightsFile:   {557652046, "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541"},
		},
	},
}
