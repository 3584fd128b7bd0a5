// How requests reach the table when it runs on a server: over HTTP, to the routes in table_routes.py.

/** @import { Answer, Request, Upload } from "../../table/client/protocol.js" */

const PATH = "/_table";
const TIMEOUT_MS = 4000;
const PHOTO_TIMEOUT_MS = 300000;

/**
 * Send a request to the server's table, with a photo if there is an `upload`, and return the answer.
 * @param {Request} request
 * @param {Upload} [upload]
 */
export function sendToServer(request, upload) {
  const json = JSON.stringify(request);
  if (!upload) return fetchAnswer(PATH, json);
  return fetchAnswer(`${PATH}/photo?${new URLSearchParams({ request: json })}`, upload.file, upload);
}

/**
 * POST a body to a URL, or GET it if there is no body, and return the table's answer. This never rejects.
 * It uses XMLHttpRequest, since `fetch` cannot tell how far an upload has got.
 * @param {string} url
 * @param {string | Blob} [body]
 * @param {Upload} [upload]
 * @returns {Promise<Answer>}
 */
export function fetchAnswer(url, body, upload) {
  const http = new XMLHttpRequest();
  http.open(body === undefined ? "GET" : "POST", url);
  http.responseType = "json";
  http.timeout = upload ? PHOTO_TIMEOUT_MS : TIMEOUT_MS;
  if (upload) {
    http.upload.onprogress = ({ loaded, total }) => upload.onProgress(loaded / total);
    upload.signal.onabort = () => http.abort();
  }
  http.send(body);
  return new Promise((resolve) => {
    http.onloadend = () => resolve(readAnswer(http));
  });
}

/**
 * Return the answer that a finished HTTP request brought, or one that says why it brought none.
 * @param {XMLHttpRequest} http
 * @returns {Answer}
 */
function readAnswer({ status, response }) {
  if (status === 403) return { lost: "unpaired" };
  if (status === 200 && response) return response;
  return { lost: "away" };
}
