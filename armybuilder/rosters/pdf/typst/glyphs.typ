// Draws each character alone, in a colour that is its number.
#import "style.typ": fonts
#set page(width: 1cm, height: 1cm)
#set text(font: fonts)
#for (at, character) in json(bytes(sys.inputs.characters)).enumerate() {
  let byte(shift) = at.bit-rshift(shift).bit-and(255)
  place(text(fill: rgb(byte(16), byte(8), byte(0)), character))
}
