// What the roster and the cards share. Everything from the job is a string, shown as it is.

// The first is shipped, and the last comes with Typst.
// What they all lack falls back to any font on the machine.
#let fonts = ("Barlow", "Noto Sans", "Liberation Sans", "Arial", "DejaVu Sans", "Libertinus Serif")
#let grey = luma(85)
#let hairline = 0.4pt + luma(175)
#let alarm = rgb("#a4161a")

#let caption(body) = text(size: 7pt, fill: grey, tracking: 0.03em, upper(body))
#let aside(body) = text(size: 0.88em, fill: grey, body)
#let dotted(..parts) = parts.pos().filter(part => part not in ("", none)).join(" · ")
#let flat(words) = words.replace("\n", " ")
#let tag(body) = box(
  stroke: 0.6pt,
  radius: 2pt,
  inset: (x: 2.5pt),
  outset: (y: 2pt),
  text(size: 0.8em, weight: "bold", body),
)
#let price(amount, typed) = if typed { amount + "*" } else { amount }
#let ink(sheet) = if sheet.livery == none { black } else { rgb(sheet.livery.colour) }
#let mark(sheet, size) = if sheet.livery != none {
  let path = "<path fill-rule='evenodd' fill='" + sheet.livery.colour + "' d='" + sheet.livery.mark + "'/>"
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>" + path + "</svg>"
  box(baseline: 12%, pdf.artifact(image(bytes(svg), format: "svg", width: size)))
}
#let figures(command) = command.figures.pairs().map(pair => pair.join(" ")).join(" · ")
#let typed-key = aside("* Price typed by the player.")
