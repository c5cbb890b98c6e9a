import { MODEL_UPLOAD_BYTES, type ModelVersion } from "../../../shared/src/api/models.ts";
import { ScamcheckError } from "../../../shared/src/errors.ts";
import { api } from "../api.ts";
import { addressOf } from "../section.ts";

export function fetchModelFile(id: string): Promise<ArrayBuffer> {
  return api.bytes(`/models/${encodeURIComponent(id)}/model.bin`);
}

/** Stores a version, which promotes nothing, and opens its comparison with the live model. */
export async function uploadAndCompare(model: Blob, report: Blob, note: string): Promise<void> {
  if (model.size + report.size > MODEL_UPLOAD_BYTES) {
    throw new ScamcheckError(
      "body-too-large",
      `The two files are larger than the limit of ${MODEL_UPLOAD_BYTES / 1024 ** 2} MiB.`,
    );
  }
  const upload = new FormData();
  upload.set("model", model, "model.bin");
  upload.set("report", report, "report.json");
  upload.set("note", note);
  const { id } = await api.post<ModelVersion>("/models", upload);
  location.hash = addressOf("versions", { compare: id });
}
