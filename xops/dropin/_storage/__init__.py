"""The drop-in's array: where its data lives, how views map into it, and how it is written.

These terms are used throughout `xops.dropin`:

- A *place* is a backend together with one of its devices. `HOST` is NumPy on the CPU.
- A *wrapper* is one of the drop-in's arrays or scalars (a `Value`). It behaves like NumPy's, and
  keeps its data in a buffer.
- A *buffer* holds one array of a backend. An array and all its views share one buffer, so each sees
  the others' writes, even if the backend's arrays are immutable.
- A *layout* says which elements of the buffer a view covers. It is a NumPy array with the view's
  shape, strides and offset, whose elements take no bytes.
- A *lens* says how a view reads each element: as its real part, as its imaginary part, or as
  another integer dtype of the same size.
- A *miniature* is a tiny NumPy array with the dtype, number of axes and memory order of a wrapper.
  Calling NumPy on miniatures shows the dtype and memory order that a result should have.
- A buffer is *borrowed* while code outside the drop-in also holds its array, so writes must go in
  place. To *lend* a buffer is to hand its array out, which makes it borrowed. To *reclaim* it is to
  take sole ownership once nobody else holds the array.
- A *refusal* is a `PortError`, raised where NumPy's answer cannot be given on a backend.
"""
