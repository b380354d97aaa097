// Data cards, two to a row, and the glossary.
#import "style.typ": *

#let gutter = 4mm

// The figures wrap like words, since games differ in how many they have and how long they are.
#let stat-strip(values) = block(width: 100%, par(leading: 5pt, {
  values.pairs().map(((name, value)) => box(inset: (right: 6pt), stack(
    spacing: 3.5pt, caption(name), text(size: 8.5pt, weight: "bold", value),
  ))).join(h(1fr) + sym.zws)
  if values.len() < 5 or values.len() > 9 { h(5fr) }
}))

#let weapon-table(profile) = {
  let columns = profile.weapon_columns
  let row(weapon) = {
    let traits = weapon.traits.filter(trait => trait not in weapon.label.split(regex("[()]|, ")))
    let more = dotted(if not weapon.label.contains(weapon.name) { weapon.name }, traits.join(", "))
    (table.hline(stroke: hairline), strong(weapon.label), ..weapon.values)
    if more != none {
      (table.cell(colspan: columns.len() + 1, inset: (top: 0pt), aside(more)),)
    }
  }
  table(
    columns: (1fr, ..columns.map(_ => auto)),
    align: (x, _) => if x == 0 { left } else { center },
    stroke: none,
    inset: (x, _) => (left: if x == 0 { 0pt } else { 6pt }, right: 0pt, y: 2.6pt),
    ..("Weapon", ..columns).map(caption),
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
  if card.upgrades.len() > 0 { block(caption("Upgrades ") + flat(card.upgrades.join(", "))) }
  for profile in card.profiles {
    if profile.name != "" {
      block(width: 100%, stroke: (top: 0.6pt), inset: (top: 4pt), strong(profile.name))
    }
    if profile.values.len() > 0 { stat-strip(profile.values) }
    if profile.weapons.len() > 0 { weapon-table(profile) }
    if profile.traits.len() > 0 { block(caption("Traits ") + profile.traits.join(", ")) }
    if profile.damage.len() > 0 { damage-rows(card, profile) }
  }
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
  set par(leading: 0.5em)
  let entry(term) = {
    strong(if term.code == "" { term.name } else { term.code + " (" + term.name + ")" })
    ": " + term.text
  }
  // Two columns of about the same length.
  let lines = terms.map(term => calc.ceil((term.code + term.name + term.text).len() / 62))
  let cut = range(1, terms.len() + 1).find(at => 2 * lines.slice(0, at).sum() >= lines.sum())
  let column(part) = part.map(term => block(spacing: 7pt, breakable: false, entry(term))).join()
  block(breakable: lines.sum() > 30, {
    heading(level: 2, "Glossary")
    grid(columns: (1fr, 1fr), column-gutter: 6mm, column(terms.slice(0, cut)), column(terms.slice(cut)))
  })
}
