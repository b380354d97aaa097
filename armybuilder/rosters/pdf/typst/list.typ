// The pages of one list, under its own header and footer.
#import "style.typ": *
#import "roster.typ": callout, masthead, roster, total, violations
#import "cards.typ": cards, glossary
#import "briefing.typ": command, quick-reference, rules

#let header(paper, qr) = {
  let sheet = paper.sheet
  set text(size: 8pt)
  grid(
    columns: (1fr, auto, auto),
    align: bottom,
    {
      // No loose sheet gives a secret away unawares.
      if sheet.secrecy != none {
        block(below: 4pt, strong(sheet.secrecy.title) + ": " + sheet.secrecy.text)
      }
      mark(sheet, 8pt) + h(4pt) + strong(paper.header)
    },
    text(fill: grey, paper.dated),
    if qr != "" { pad(left: 2mm, image(bytes(qr), format: "svg", width: 18mm, alt: "QR code")) },
  )
}

// Every page says the verdict, so that none can be handed in without it.
#let footer(sheet, end) = context text(size: 7.5pt, fill: grey, {
  dotted("Verdict: " + sheet.verdict, total(sheet), sheet.game, "Catalogue " + sheet.catalogue)
  h(1fr)
  "Page " + counter(page).display("1") + " of " + str(counter(page).at(end).first())
})

// `end` is a label of this list's own, by which it counts its pages.
#let one-list(paper, qr, parts, missing, end) = {
  let sheet = paper.sheet
  let handed-in = sheet.holder != "" and qr != ""
  set page(
    margin: (left: 13mm, right: 13mm, top: if handed-in { 29mm } else { 18mm }, bottom: 18mm),
    header: header(paper, if handed-in { qr } else { "" }),
    header-ascent: 4mm,
    footer: footer(sheet, end),
  )
  show heading: set text(fill: ink(sheet))
  show heading.where(level: 1): set text(size: if sheet.title.len() > 80 { 13pt } else { 20pt })

  counter(page).update(1)
  masthead(sheet, if handed-in { "" } else { qr })
  violations(sheet)
  if missing.len() > 0 {
    let more = if missing.len() > 20 { " and " + str(missing.len() - 20) + " more" }
    let codes = missing.chunks(20).first().join(", ") + more
    callout("Missing characters", grey, ("No font on the server has " + codes + ", so each is printed as a box.",))
  }
  if parts != "cards" { roster(sheet) }
  command(paper)
  rules(if sheet.sublist == "" { sheet.faction } else { sheet.sublist } + " rules", sheet.briefing.rules)
  rules("Reminders", paper.reminders)
  if paper.notes.len() > 0 {
    heading(level: 2, "Your notes")
    for note in paper.notes { block(spacing: 8pt, strong(flat(note.title)) + ": " + emph(note.text.trim())) }
  }
  if sheet.cards.len() > 0 {
    heading(level: 2, "Data cards")
    cards(sheet)
  } else if parts == "cards" {
    block(above: 16pt, "There are no data cards, because nothing here has a stat line.")
  }
  if sheet.glossary.len() > 0 { glossary(sheet.glossary) }
  if parts == "all" and sheet.briefing.reference.len() > 0 { quick-reference(sheet) }
  place([#metadata(none)#end])
}
