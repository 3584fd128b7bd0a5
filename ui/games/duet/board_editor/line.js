// The board editor's line to the server. Every answer may hold a `refusal` to show.
class BoardLine {
  static PATIENCE_MS = 8000;
  static PHOTO_PATIENCE_MS = 300000;

  constructor(path, gameId, noServer) {
    Object.assign(this, { path, gameId, noServer });
  }

  state() {
    return this.ask("GET", `${this.gameId}/state`);
  }

  post(route, body) {
    return this.ask("POST", route, body);
  }

  // `onProgress` hears the share that has been sent. A cancelled photo is answered with null.
  photo(file, onProgress) {
    this.cancel();
    this.upload = new XMLHttpRequest(); // `fetch` cannot tell how far an upload has got.
    this.upload.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    this.upload.upload.onload = () => onProgress(1);
    return this.ask("POST", `${this.gameId}/photo`, file, this.upload);
  }

  cancel() {
    this.upload?.abort();
  }

  ask(method, route, body, request = new XMLHttpRequest()) {
    return new Promise((resolve) => {
      request.open(method, this.path + route);
      request.responseType = "json";
      request.timeout = body instanceof Blob ? BoardLine.PHOTO_PATIENCE_MS : BoardLine.PATIENCE_MS;
      request.onabort = () => resolve(null);
      request.onloadend = () =>
        resolve((request.status === 200 && request.response) || { refusal: this.noServer });
      request.send(body);
    });
  }
}
