// Sends records and networks to the server: chosen in a form, dropped on any screen, or pasted.

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** The server answers with the address to go to, or with a sentence that says what is wrong.
 * @param {string} address @param {Blob} body @param {HTMLElement} limit knows the most bytes */
async function upload(address, body, limit) {
  // The server would refuse it too, but a browser that is still sending does not read the reason.
  if (body.size > Number(limit.dataset.limit)) {
    notice.textContent = limit.dataset.tooLarge ?? "";
    return;
  }
  notice.textContent = notice.dataset.sending ?? "";
  try {
    const response = await fetch(address, { method: "POST", body });
    const answer = await response.text();
    if (response.ok) {
      location.assign(answer);
    } else {
      notice.textContent = answer;
    }
  } catch {
    notice.textContent = notice.dataset.failed ?? "";
  }
}

/** @param {Blob} record */
function uploadRecord(record) {
  const side = document.querySelector("select[name=side]");
  const address = `import?side=${side instanceof HTMLSelectElement ? side.value : ""}`;
  return upload(address, record, notice);
}

/** The byte-order mark says that the text is UTF-8 now, whatever encoding the record itself names.
 * @param {string} text */
function uploadText(text) {
  return uploadRecord(new Blob([text.startsWith("\ufeff") ? "" : "\ufeff", text]));
}

/** @param {Event} event @param {DataTransfer | null} data */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  const isForField = event.target instanceof Element && event.target.matches("input, textarea");
  if (!isForField && (file || text)) {
    event.preventDefault();
    void (file ? uploadRecord(file) : uploadText(text ?? ""));
  }
}

document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) {
    event.preventDefault();
  }
});
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("paste", (event) => receive(event, event.clipboardData));

document.addEventListener("change", ({ target }) => {
  const file = target instanceof HTMLInputElement ? target.files?.[0] : undefined;
  if (file && target instanceof HTMLInputElement) {
    void (target.name === "network" ? upload("network", file, target) : uploadRecord(file));
    target.value = "";
  }
});

document.getElementById("pasted")?.addEventListener("submit", (event) => {
  event.preventDefault();
  void uploadText(document.querySelector("textarea")?.value ?? "");
});

// Some links are answered only when a review is done, and a browser shows little of that wait. Any other
// click clears the notice.
document.addEventListener("click", ({ target }) => {
  notice.textContent = (target instanceof Element && target.closest("a")?.dataset.wait) || "";
});
