# No unknown rests on a Finding that is still the sentence that citekit picked.
.evidence[]
| select(.cited and .automatic)
| {
    id, file, line,
    message: "\(.id) is cited, but nobody has said what it shows",
    remedy: "cite note \(.id) --finding TEXT --quote TEXT"
  }
