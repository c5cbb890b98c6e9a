import { verifyToken } from "./api.ts";
import { signIn } from "./session.ts";
import { h } from "./ui/dom.ts";
import { field, form } from "./ui/form.ts";
import { card, notice } from "./ui/layout.ts";

/** `reason` says why the last session ended. */
export function signInCard(reason?: string): HTMLElement {
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const submit = async (): Promise<void> => {
    const typed = token.value.trim();
    await verifyToken(typed);
    signIn(typed);
  };
  return card(
    { title: "Sign in" },
    reason && notice("bad", reason),
    form(
      { submit: "Sign in", onSubmit: submit },
      field("Admin token", token, "The ADMIN_TOKEN secret of this deployment. It is kept until you close the tab."),
    ),
  );
}
