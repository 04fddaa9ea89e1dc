// Making a passkey, and signing in with one. The server's options and the browser's
// answer are JSON, with bytes in base64url.

import { all } from "./dom.js";

/** @param {string} text */
const toBytes = (text) => Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));

/** @param {ArrayBuffer} bytes */
const toText = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes))).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");

/** A refusal in the server's words. */
class Refusal extends Error {}

/** @param {HTMLFormElement} form */
async function fetchOptions(form) {
  const response = await fetch(`${form.action}/options`, { method: "POST" });
  if (!response.ok) throw new Refusal(decodeURIComponent(response.headers.get("Uttt-Problem") ?? ""));
  const { publicKey } = await response.json();
  publicKey.challenge = toBytes(publicKey.challenge);
  for (const named of [publicKey.user, ...(publicKey.excludeCredentials ?? [])]) if (named) named.id = toBytes(named.id);
  return publicKey;
}

/**
 * Not toJSON, which the oldest browsers that we serve lack.
 * @param {PublicKeyCredential} credential
 */
function serialise({ id, type, response }) {
  /** @type {Record<string, string>} */
  const parts = {};
  for (const name of ["clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"]) {
    const bytes = Reflect.get(response, name);
    if (bytes) parts[name] = toText(bytes);
  }
  return JSON.stringify({ id, rawId: id, type, response: parts });
}

let waiting = new AbortController();

/**
 * Asks the browser for a passkey, in place of any request that waits, and posts the answer.
 * @param {HTMLFormElement} form
 * @param {CredentialMediationRequirement} [mediation]
 */
async function ask(form, mediation) {
  waiting.abort();
  const { signal } = (waiting = new AbortController());
  const publicKey = await fetchOptions(form);
  const credential = await (publicKey.user ? navigator.credentials.create({ publicKey, signal }) : navigator.credentials.get({ publicKey, signal, mediation }));
  form.credential.value = serialise(/** @type {PublicKeyCredential} */ (credential));
  form.submit();
}

/** @param {string} reason */
function complain(reason) {
  all("#refusal")[0].hidden = false;
  all("#refusal span")[0].textContent = reason;
}

const form = document.querySelector("form#passkey");
if (form instanceof HTMLFormElement && window.PublicKeyCredential) {
  const [button] = all("[form=passkey]");
  button.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask(form).catch((error) => {
      if (error.name !== "AbortError") complain((error instanceof Refusal && error.message) || (form.dataset.failed ?? ""));
    });
  });
  // The username's field then offers passkeys beside saved passwords.
  if (document.querySelector("[autocomplete~=webauthn]")) {
    PublicKeyCredential.isConditionalMediationAvailable?.().then((offered) => {
      if (offered) ask(form, "conditional").catch(() => {}); // the button and the password remain
    });
  }
}
