// Commanders, the army's rules and the quick reference.
#import "style.typ": *

#let command(paper) = if paper.sheet.briefing.command_points != "" {
  heading(level: 2, "Command")
  block(below: 5pt, sticky: paper.commanders.len() > 0,
    strong("Command Points: ") + paper.sheet.briefing.command_points)
  let row(commander) = {
    let model = commander.model
    let name = if model.name.trim() == "" { model.unit } else { flat(model.name) }
    (
      tag(model.rank),
      strong(name + " " + model.serials) + " " + aside(commander.place),
      strong(figures(model.command)),
      aside(model.command.remark),
    )
  }
  if paper.commanders.len() > 0 {
    table(
      columns: (auto, 2fr, auto, 3fr),
      align: horizon,
      inset: (x: 4pt, y: 4.5pt),
      stroke: (_, y) => (bottom: hairline),
      ..paper.commanders.map(row).flatten(),
    )
  }
}

#let rules(title, notes) = if notes.len() > 0 {
  heading(level: 2, title)
  for note in notes {
    block(spacing: 7pt, {
      strong(flat(note.title)) + ": " + flat(note.text)
      if note.source != "" { aside(" (" + note.source + ")") }
    })
  }
}

#let quick-reference(sheet) = block(above: 22pt, breakable: false, {
  heading(level: 2, sheet.game + ": quick reference")
  set text(size: 9pt)
  set par(leading: 0.45em)
  let topic(one) = block(breakable: false, below: 10pt, {
    block(width: 100%, below: 5pt, inset: (bottom: 3pt), stroke: (bottom: 0.8pt + ink(sheet)),
      heading(level: 3, one.title + h(1fr) + text(size: 7.5pt, weight: "regular", fill: grey, one.source)))
    for rule in one.rules { block(spacing: 5.5pt, strong(rule.title + ": ") + rule.text) }
  })
  // Two columns of about the same length.
  let topics = sheet.briefing.reference
  let lengths = topics.map(one => 100 + one.rules.map(rule => 40 + (rule.title + rule.text).len()).sum())
  let cut = range(1, topics.len() + 1)
    .sorted(key: at => calc.abs(2 * lengths.slice(0, at).sum() - lengths.sum())).first()
  grid(columns: (1fr, 1fr), column-gutter: 6mm,
    topics.slice(0, cut).map(topic).join(), topics.slice(cut).map(topic).join())
})
