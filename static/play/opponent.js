// Taking in the opponent's list.

import { element } from "./dom.js";

export function opponentForm(table, onAdded = () => {}) {
  const input = element("input", { inputmode: "url", autocapitalize: "none", autocomplete: "off", required: "" });
  const trouble = element("p.errorlist", { role: "alert" });
  const send = element("button.primary", {}, "Add their list");
  const submit = async (event) => {
    event.preventDefault();
    trouble.textContent = "";
    send.disabled = true;
    try {
      const { id, table: theirs } = await table.log.addOpponent(input.value.trim());
      table.meet(id, theirs);
      if (table.act({ do: "opponent", id })) onAdded();
    } catch (error) {
      trouble.textContent = error.message;
    }
    send.disabled = false;
  };
  const help = element("p.help", {}, "Any link to their list on this site will do. You see its public version.");
  return element(
    "form.stack",
    { submit },
    element("label.field", {}, "The opponent's link", input),
    help,
    send,
    trouble,
  );
}
