### `tengen play`.
