// The head of the first page, and the army sheet.
#import "style.typ": *

#let total(sheet) = sheet.cost + " of " + str(sheet.limit) + " " + sheet.words.points

#let masthead(sheet, qr) = {
  let stamp = if sheet.legal { black } else { alarm }
  let options = sheet.options.map(o => if o.value == "" { o.name } else { o.name + ": " + o.value })
  grid(
    columns: (1fr, auto),
    column-gutter: 10pt,
    {
      caption(sheet.game)
      block(above: 7pt, below: 8pt, heading(level: 1, mark(sheet, 17pt) + h(6pt) + flat(sheet.title)))
      let facts = dotted(sheet.faction, sheet.sublist, ..options)
      if facts != none { block(below: 9pt, text(size: 10.5pt, facts)) }
      block(spacing: 9pt, text(size: 11pt, weight: "bold", grid(
        columns: 2,
        column-gutter: 9pt,
        align: horizon,
        box(stroke: 1.2pt + stamp, radius: 3pt, inset: (x: 7pt, y: 5pt),
          text(fill: stamp, "Verdict: " + sheet.verdict)),
        total(sheet),
      )))
      block(above: 8pt, aside(dotted(
        if sheet.catalogue_date != "" { "Catalogue of " + sheet.catalogue_date },
        sheet.link,
      )))
    },
    if qr != "" { image(bytes(qr), format: "svg", width: 28mm, alt: "QR code of the link") },
  )
}

#let callout(title, ink, items) = if items.len() > 0 {
  block(width: 100%, stroke: (left: 2pt + ink), inset: (left: 8pt, y: 2pt), {
    block(below: 6pt, sticky: true, text(weight: "bold", fill: ink, title))
    list(..items)
  })
}

#let violations(sheet) = {
  let item(violation) = {
    flat(violation.message)
    if violation.source != "" { aside(" (" + violation.source + ")") }
  }
  callout("Errors", alarm, sheet.errors.map(item))
  callout("Warnings", grey, sheet.warnings.map(item))
}

#let player-notes(notes) = if notes.trim() != "" {
  block(spacing: 7pt, stroke: (left: hairline), inset: (left: 6pt), outset: (y: 1.5pt),
    text(style: "italic", "Notes: " + notes.trim()))
}

#let model-row(model) = (
  {
    if model.name.trim() == "" { strong(model.unit) } else { strong(flat(model.name)) + " · " + model.unit }
    if model.serials != "" { " " + model.serials }
    if model.rank != "" { " " + h(1pt) + tag(model.rank) + h(1pt) }
    if model.upgrades.len() > 0 { " with " + model.upgrades.map(u => flat(u.label)).join(", ") }
    player-notes(model.notes)
  },
  price(model.each, model.typed),
  str(model.count),
  model.cost,
)

#let squad-table(squad, words, subtotal) = {
  let ua = if squad.ua_name == "" { squad.ua } else { squad.ua + " (" + squad.ua_name + ")" }
  let facts = aside(dotted(
    if ua != "" { words.ua + ": " + ua },
    squad.size,
    if squad.veteran { "veteran" },
  ))
  let extras = squad.upgrades.map(u => ("Upgrade: " + flat(u.label), u.cost))
  extras += squad.charges.map(charge => (flat(charge.label), charge.cost))
  table(
    columns: (1fr, 17mm, 15mm, 19mm),
    align: (left, right, right, right),
    inset: (x: 3pt, y: 4.5pt),
    stroke: (_, y) => (bottom: hairline),
    table.header(
      if squad.title == "" { facts } else { strong(squad.title) + h(7pt) + facts },
      ..(words.points, "Quantity", "Total").map(label => align(bottom, caption(label))),
    ),
    ..squad.models.map(model-row).flatten(),
    ..if squad.models.len() == 0 { (table.cell(colspan: 4, aside("No " + lower(words.model) + "s")),) },
    ..extras.map(((label, cost)) => (table.cell(colspan: 3, label), cost)).flatten(),
    ..if subtotal {
      (table.cell(colspan: 3, align: right, stroke: none, aside(squad.title + " total")),
        table.cell(stroke: none, strong(squad.cost)))
    },
  )
}

// Whether a group surely takes well under a page, so that it can be kept on one.
#let is-short(group) = {
  let models = group.squads.map(squad => squad.models).flatten()
  let extras = group.squads.map(squad => squad.upgrades + squad.charges).flatten()
  let labels = models.map(model => model.upgrades).flatten().map(upgrade => upgrade.label)
  let words = (group.notes, ..models.map(model => model.name + model.notes), ..labels).join()
  models.len() + extras.len() + words.split("\n").len() <= 16 and words.len() < 600
}

#let roster(sheet) = {
  let points = sheet.words.points
  v(4pt)
  for (at, group) in sheet.groups.enumerate() {
    block(above: 14pt, breakable: not is-short(group), sticky: at == sheet.groups.len() - 1, {
      if group.title != "" {
        block(below: 2pt, sticky: true, stroke: (bottom: 1pt + ink(sheet)), inset: (x: 3pt, bottom: 5pt), grid(
          columns: (1fr, auto),
          column-gutter: 8pt,
          heading(level: 3, dotted(group.title, flat(group.name).trim())),
          text(size: 10.5pt, weight: "bold", group.cost + " " + points),
        ))
      }
      player-notes(group.notes)
      for squad in group.squads {
        block(spacing: 2pt, squad-table(squad, sheet.words, group.squads.len() > 1))
      }
    })
  }
  block(above: 12pt, width: 100%, breakable: false, stroke: (top: 1pt), inset: (x: 3pt, top: 6pt), {
    for charge in sheet.charges {
      align(right, flat(charge.label) + ": " + charge.cost + " " + points)
    }
    if sheet.typed { typed-key }
    h(1fr)
    text(size: 10.5pt, weight: "bold", "Total: " + total(sheet))
  })
}
