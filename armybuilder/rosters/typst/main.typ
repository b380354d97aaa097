#import "style.typ": *
#import "roster.typ": callout, masthead, roster, total, violations
#import "cards.typ": cards, glossary

#let job = json(bytes(sys.inputs.job))
#let sheet = job.sheet

#set document(title: flat(sheet.title), date: none)
#set text(font: fonts, size: 9pt, lang: "en", hyphenate: false, ligatures: false)
#set page(
  paper: job.paper,
  margin: (left: 13mm, right: 13mm, top: 14mm, bottom: 18mm),
  // Every page says the verdict, so that none can be handed in without it.
  footer: context text(size: 7.5pt, fill: grey, {
    dotted("Verdict: " + sheet.verdict, total(sheet), sheet.game, "Catalogue " + sheet.catalogue)
    h(1fr)
    "Page " + counter(page).display("1 of 1", both: true)
  }),
)
#show heading.where(level: 1): set text(size: if sheet.title.len() > 80 { 13pt } else { 19pt })
#show heading.where(level: 2): set text(size: 12pt)
#show heading.where(level: 2): set block(above: 16pt, below: 8pt)
#show heading.where(level: 3): set text(size: 10.5pt)
// A long run with no space in it would leave its cell.
#show regex("[!-~\p{Latin}\p{Greek}\p{Cyrillic}]{36,}"): run => {
  run.text.clusters().chunks(6).map(piece => box(piece.join())).join()
}

#masthead(sheet, job.qr)
#violations(sheet)
#if job.missing.len() > 0 {
  let more = if job.missing.len() > 20 { " and " + str(job.missing.len() - 20) + " more" }
  let codes = job.missing.chunks(20).first().join(", ") + more
  callout("Missing characters", grey, ("No font on the server has " + codes + ", so each is printed as a box.",))
}

#if job.parts != "cards" { roster(sheet) }

#if sheet.notes.len() > 0 {
  heading(level: 2, "Reminders")
  for note in sheet.notes {
    block(spacing: 8pt, {
      strong(flat(note.title)) + ": " + flat(note.text)
      if note.source != "" { aside(" (" + note.source + ")") }
    })
  }
}

#if sheet.cards.len() > 0 {
  heading(level: 2, "Data cards")
  cards(sheet)
} else if job.parts == "cards" {
  block(above: 16pt, "There are no data cards, because nothing here has a stat line.")
}

#if sheet.glossary.len() > 0 { glossary(sheet.glossary) }
