// Data cards, two to a row, and the glossary.
#import "style.typ": *

#let gutter = 4mm

// A heading, with a dagger if the scan lost or garbled what is under it.
#let marked(card, name) = caption(name + if name in card.doubts.headings { " †" })

// The figures wrap like words, since games differ in how many they have and how long they are.
#let stat-strip(card, values) = block(width: 100%, layout(room => {
  let cells = values.pairs().map(((name, value)) => box(inset: (right: 6pt), stack(
    spacing: 3.5pt, marked(card, name), text(size: 9.5pt, weight: "bold", value),
  )))
  let spread = cells.len() > 4 and measure(cells.join()).width < room.width
  par(leading: 5pt, cells.join(if spread { h(1fr) } else { h(8pt, weak: true) } + sym.zws))
}))

#let weapon-table(card, profile) = {
  let columns = profile.weapon_columns
  let row(weapon) = {
    let traits = weapon.traits.filter(trait => trait not in weapon.label.split(regex("[()]|, ")))
    let more = dotted(if not weapon.label.contains(weapon.name) { weapon.name }, traits.join(", "))
    // Few columns leave room for the rest beside the label.
    let beside = more != none and columns.len() <= 2
    (table.hline(stroke: hairline), strong(weapon.label) + if beside { " " + aside(more) }, ..weapon.values)
    if more != none and not beside {
      (table.cell(colspan: columns.len() + 1, inset: (top: 0pt), aside(more)),)
    }
  }
  table(
    columns: (1fr, ..columns.map(_ => auto)),
    align: (x, _) => if x == 0 { left } else { center },
    stroke: none,
    inset: (x, _) => (left: if x == 0 { 0pt } else { 6pt }, right: 0pt, y: 2.6pt),
    marked(card, "Weapons"), ..columns.map(caption),
    ..profile.weapons.map(row).flatten(),
  )
}

#let damage-rows(card, profile) = {
  let boxes(track) = range(calc.min(track.boxes, 200)).map(_ => box(
    width: 8pt, height: 8pt, baseline: 1.5pt, stroke: 0.6pt,
    radius: if track.name != profile.damage.first().name { 4pt } else { 0pt },
  )).join(h(1.8pt, weak: true))
  let tracks = profile.damage.map(track => {
    let run = caption(track.name) + h(3pt) + boxes(track)
    // A short run stays on one line with its name.
    if track.boxes <= 12 { box(run) } else { run }
  }).join(h(7pt, weak: true) + sym.zws)
  for at in range(card.numbers.len()) {
    block(above: 5pt, below: 3pt, {
      if card.serials.len() > 0 {
        box(width: 11pt + 4pt * str(card.serials.last()).len(), strong("#" + str(card.serials.at(at))))
      }
      tracks
    })
  }
}

#let card-body(card, sheet) = {
  set text(size: 8.2pt)
  set par(leading: 0.5em)
  set block(spacing: 5.5pt)
  block(stroke: (bottom: 1.2pt + ink(sheet)), inset: (bottom: 5pt), grid(
    columns: (1fr, auto),
    gutter: 4.5pt,
    {
      mark(sheet, 9pt) + h(3pt)
      text(size: 11pt, weight: "bold", fill: ink(sheet), flat(card.title))
      if card.numbered != "" { text(size: 11pt, " " + card.numbered) }
      if card.rank != "" { h(4pt) + text(size: 9pt, tag(card.rank)) }
    },
    text(size: 10pt, weight: "bold", price(card.each, card.typed))
      + aside(" " + sheet.words.points + if card.count > 1 { " each" }),
    ..if card.subtitle + card.place != "" {
      (grid.cell(colspan: 2, aside(dotted(card.subtitle, card.place))),)
    },
  ))
  if card.command.figures.len() > 0 or card.command.remark != "" {
    block(caption("Command ") + strong(figures(card.command)) + h(5pt) + aside(card.command.remark))
  }
  if card.upgrades.len() > 0 { block(caption("Upgrades ") + flat(card.upgrades.join(", "))) }
  for profile in card.profiles {
    let own = if profile.name == "" { card } else { (doubts: (headings: ())) }
    if profile.name != "" {
      block(width: 100%, stroke: (top: 0.6pt), inset: (top: 4pt), strong(profile.name))
    }
    if profile.values.len() > 0 { stat-strip(own, profile.values) }
    if profile.weapons.len() > 0 { weapon-table(own, profile) }
    if profile.traits.len() > 0 { block(marked(own, "Traits") + " " + profile.traits.join(", ")) }
    if profile.damage.len() > 0 { damage-rows(card, profile) }
  }
  if card.doubts.text != "" { block(aside("† " + card.doubts.text)) }
  if card.notes != "" { block(caption("Notes ") + emph(card.notes)) }
}

// Whether a card surely takes well under a page. Measuring one lays it out a second time.
#let is-small(card) = {
  let words = (card.title, card.subtitle, card.place, card.numbered, ..card.upgrades).join(", ")
  let boxes = card.profiles.map(profile => profile.damage).flatten().map(track => track.boxes)
  (
    card.notes == "" and words.len() < 200 and card.profiles.len() <= 1
      and card.numbers.len() * (boxes.sum(default: 0) + 6 * boxes.len()) <= 100
      and json.encode(card, pretty: false).len() < 1500
  )
}

// A card can't break, so one that would be taller than the page is shrunk to fit.
#let fitted(card, sheet, width, most) = {
  let natural = block(width: width, card-body(card, sheet))
  if is-small(card) { return natural }
  let height = measure(natural).height
  if height <= most { natural } else { scale(most / height * 100%, reflow: true, natural) }
}

#let cards(sheet) = context {
  let inset = 6pt
  let width = (page.width - 2 * page.margin.left - gutter) / 2 - 2 * inset
  let most = page.height - page.margin.top - 60mm
  for pair in sheet.cards.chunks(2) {
    let cells = pair.map(card => grid.cell(
      stroke: 0.7pt + ink(sheet), inset: inset, fitted(card, sheet, width, most),
    ))
    block(breakable: false, spacing: gutter, grid(columns: (1fr, 1fr), column-gutter: gutter, ..cells))
  }
  if sheet.cards.any(card => card.typed) { typed-key }
}

#let glossary(terms) = {
  set text(size: 8.5pt)
  set par(leading: 0.5em)
  let entry(term) = {
    strong(if term.code == "" { term.name } else { term.code + " (" + term.name + ")" })
    ": " + term.text
  }
  // Two columns of about the same length.
  let lines = terms.map(term => calc.ceil((term.code + term.name + term.text).len() / 62))
  let cut = range(1, terms.len() + 1).find(at => 2 * lines.slice(0, at).sum() >= lines.sum())
  let column(part) = part.map(term => block(spacing: 7pt, breakable: false, entry(term))).join()
  // Over a page break the columns would not read in order, so only a very long one may break.
  block(breakable: lines.sum() > 84, {
    heading(level: 2, "Glossary")
    grid(columns: (1fr, 1fr), column-gutter: 6mm, column(terms.slice(0, cut)), column(terms.slice(cut)))
  })
}
