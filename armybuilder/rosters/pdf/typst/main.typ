#import "style.typ": *
#import "list.typ": one-list

#let job = json(bytes(sys.inputs.job))

#set document(title: flat(job.title), date: none)
#set page(paper: job.paper)
#set text(font: fonts, size: 9.5pt, lang: "en", hyphenate: false, ligatures: false)
#show heading.where(level: 2): set text(size: 12pt)
#show heading.where(level: 2): set block(above: 16pt, below: 8pt)
#show heading.where(level: 3): set text(size: 10.5pt)
// A long run with no space in it would leave its cell.
#show regex("[!-~\p{Latin}\p{Greek}\p{Cyrillic}]{36,}"): run => {
  run.text.clusters().chunks(6).map(piece => box(piece.join())).join()
}

#for (number, one) in job.lists.enumerate() {
  one-list(one.paper, one.qr, job.parts, one.missing, label("end-" + str(number)))
}
#if job.lists.len() == 0 { heading(flat(job.title)) + "No list has been handed in." }
