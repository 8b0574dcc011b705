### `tengen review`.
