package stream

import _ "embed"

// Schema is the JSON Schema (draft 2020-12) of one line. It is generated from
// the record types by "make docs".
//
//go:embed schema.json
var Schema string
