import { byId } from "./dom.ts";
import { FILE_BYTES, Problem } from "./problem.ts";

/** Throws a `Problem` unless this is one picture or one e-mail, within the size limit. */
export function identifyFile(files: readonly File[]): { file: File; kind: "picture" | "email" } {
  const [file] = files;
  if (!file || files.length > 1) throw new Problem("oneFile");
  const isEmail = file.type === "message/rfc822" || /\.eml$/i.test(file.name);
  if (!isEmail && !file.type.startsWith("image/")) throw new Problem("fileType");
  if (file.size > FILE_BYTES) throw new Problem(isEmail ? "emailTooLarge" : "pictureTooLarge");
  return { file, kind: isEmail ? "email" : "picture" };
}

/** Calls `take` with files that are picked, pasted, or dropped anywhere on the page. */
export function onFiles(take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>("file");
  byId("pick").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...input.files!];
    // So that the same file can be picked again.
    input.value = "";
    if (files.length > 0) take(files);
  });

  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    // Word processors put a picture of the copied text beside it; a file manager puts the file's name.
    const text = event.clipboardData?.getData("text/plain").trim();
    if (files.length === 0 || (text && !text.includes(files[0]!.name))) return;
    event.preventDefault();
    take(files);
  });

  const showTarget = (isShown: boolean): boolean => byId("form").classList.toggle("dropping", isShown);
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  document.addEventListener("dragleave", (event) => showTarget(event.relatedTarget !== null && hasFiles(event)));
  document.addEventListener("drop", (event) => {
    showTarget(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...event.dataTransfer!.files]);
  });
}

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}
