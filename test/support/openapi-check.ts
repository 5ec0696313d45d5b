import { Ajv2020 } from "ajv/dist/2020.js";
import { openApiDocument } from "../../functions/http/openapi.ts";

const document = openApiDocument();
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, "api");

export function checkAgainstSchema(reference, value, what) {
  const check = ajv.getSchema(`api${reference}`);
  if (!check(value)) throw new Error(`${what} breaks the OpenAPI document: ${ajv.errorsText(check.errors)}`);
}

/** Throws if a response is not what the OpenAPI document promises. */
export function checkResponse(method, path, status, body) {
  const template = Object.keys(document.paths).find(
    (each) =>
      document.paths[each][method.toLowerCase()] &&
      new RegExp(`^${each.replace(/\{\w+\}/g, "[^/]+")}$`).test(path.split("?")[0]),
  );
  const responses = document.paths[template]?.[method.toLowerCase()].responses;
  if (status < 400 && !responses?.[status])
    throw new Error(`${method} ${path} answered ${status}, which is not documented`);
  const reference =
    status < 400 ? responses[status].content["application/json"].schema.$ref : "#/components/schemas/Error";
  checkAgainstSchema(reference, body, `${method} ${path}`);
}
