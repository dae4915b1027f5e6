# Every CLOSED unknown cites a primary source.
(reduce (.evidence[] | select(.source_type == "P")) as $row ({}; .[$row.id] = true)) as $primary
| .unknowns[]
| select(.status == "CLOSED" and (any(.cites[]; $primary[.]) | not))
| {
    id, file, line,
    message: "\(.id) is CLOSED on no primary source",
    remedy: "collect the owner's own page, and cite it"
  }
