// Data cards, two to a row, and the glossary.
#import "style.typ": *

#let gutter = 4mm

#let stat-strip(values) = for row in values.pairs().chunks(calc.ceil(values.len() / calc.ceil(values.len() / 9))) {
  block(grid(
    columns: row.map(_ => auto).intersperse(1fr),
    row-gutter: 3.5pt,
    align: center,
    ..row.map(((name, _)) => caption(name)).intersperse(none),
    ..row.map(((_, value)) => text(size: 8.5pt, weight: "bold", value)).intersperse(none),
  ))
}

#let weapon-table(profile) = {
  let columns = profile.weapon_columns
  // With many columns, traits go under their weapon rather than beside it.
  let beside = columns.len() <= 3
  let span = columns.len() + 1
  let row(weapon) = {
    let name = strong(weapon.label)
    if not weapon.label.starts-with(weapon.name) { name += " " + aside(weapon.name) }
    let traits = weapon.traits.join(", ")
    (table.hline(stroke: hairline), name, ..weapon.values)
    if beside { (aside(traits),) } else if traits != none {
      (table.cell(colspan: span, inset: (top: 0pt), aside(traits)),)
    }
  }
  table(
    columns: (1.25fr, ..columns.map(_ => auto), ..if beside { (1fr,) }),
    align: (x, _) => if x == 0 or x == span { left } else { center },
    stroke: none,
    inset: (x, _) => (left: if x == 0 { 0pt } else { 4pt }, right: 0pt, y: 2.8pt),
    ..("Weapon", ..columns, ..if beside { ("Traits",) }).map(caption),
    ..profile.weapons.map(row).flatten(),
  )
}

#let damage-rows(card, profile) = {
  let boxes(track, at) = range(calc.min(track.boxes, 200)).map(_ => box(
    width: 8pt, height: 8pt, baseline: 1.5pt, stroke: 0.6pt,
    radius: if calc.odd(at) { 4pt } else { 0pt },
  )).join(h(1.8pt, weak: true))
  let tracks = profile.damage.enumerate().map(((at, track)) => {
    caption(track.name) + h(3pt) + boxes(track, at)
  }).join(h(7pt, weak: true))
  for number in card.numbers {
    block(above: 5pt, below: 3pt, {
      if card.count > 1 { box(width: 6pt + 4pt * str(card.count).len(), strong(str(number))) }
      tracks
    })
  }
}

#let card-body(card, points) = {
  set text(size: 7.5pt)
  set par(leading: 0.5em)
  set block(spacing: 5.5pt)
  block(stroke: (bottom: 0.8pt), inset: (bottom: 5pt), grid(
    columns: (1fr, auto),
    gutter: 4.5pt,
    {
      text(size: 10pt, weight: "bold", flat(card.title))
      if card.count > 1 { text(size: 10pt, " ×" + str(card.count)) }
      if card.rank != "" { h(4pt) + text(size: 9pt, tag(card.rank)) }
    },
    text(size: 10pt, weight: "bold", price(card.each, card.typed))
      + aside(" " + points + if card.count > 1 { " each" }),
    ..if card.subtitle + card.place != "" {
      (grid.cell(colspan: 2, aside(dotted(card.subtitle, card.place))),)
    },
  ))
  for profile in card.profiles {
    if profile.name != "" {
      block(width: 100%, stroke: (top: 0.6pt), inset: (top: 4pt), strong(profile.name))
    }
    if profile.values.len() > 0 { stat-strip(profile.values) }
    if profile.weapons.len() > 0 { weapon-table(profile) }
    if profile.traits.len() > 0 { block(caption("Traits ") + profile.traits.join(", ")) }
    if profile.damage.len() > 0 { damage-rows(card, profile) }
  }
  if card.upgrades.len() > 0 { block(caption("Upgrades ") + flat(card.upgrades.join(", "))) }
  if card.notes != "" { block(caption("Notes ") + emph(card.notes)) }
}

// A card can't break, so one that would be taller than the page is shrunk to fit.
#let fitted(body, width, most) = {
  let natural = block(width: width, body)
  let height = measure(natural).height
  if height <= most { natural } else { scale(most / height * 100%, reflow: true, natural) }
}

#let cards(sheet) = context {
  let inset = 6pt
  let width = (page.width - 2 * page.margin.left - gutter) / 2 - 2 * inset
  let most = page.height - 75mm
  for pair in sheet.cards.chunks(2) {
    let cells = pair.map(card => grid.cell(
      stroke: 0.7pt, inset: inset, fitted(card-body(card, sheet.words.points), width, most),
    ))
    block(breakable: false, spacing: gutter, grid(columns: (1fr, 1fr), column-gutter: gutter, ..cells))
  }
  if sheet.cards.any(card => card.typed) { typed-key }
}

#let glossary(terms) = {
  set text(size: 8pt)
  let entry(term) = {
    strong(if term.code == "" { term.name } else { term.code + " (" + term.name + ")" })
    ": " + term.text
  }
  grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 6pt,
    ..terms.map(term => grid.cell(breakable: false, entry(term))))
}
