/** `#/enter/ASSERTION`, and then any route: a link from the host's own site. */

import { link } from "../core/link.js";
import { Refusal } from "../core/protocol.js";
import { t } from "../core/text.js";
import { loading } from "../ui/frame.js";

/** @import {Page, Route} from "../core/page.js" */

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ id, rest }) {
  try {
    await link.signIn({ assertion: id });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_sign_in")) throw error;
    const stale = t(
      "This link has been used, is too old, or is not valid. Go back to the site that sent you.",
      "此链接已用过、已过期或无效，请回到原网站重新进入。",
    );
    throw new Refusal(error.code, stale);
  }
  // It is good only once, so neither Back nor a reload may return to it.
  location.replace(`#/${rest.join("/")}`);
  return { draw: loading };
}
