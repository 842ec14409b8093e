// Reductions and scans along lanes, for any associative function. The generated code before this
// defines State, enter, combine, leave and kIsScan.
//
// Each thread takes a run of neighbours, and a group of `width` threads takes a span of a lane. A
// block holds several short lanes, or one span of a long one. Long lanes take two launches: the
// first stores the total of each span.

using Totals = State[2][kThreads];

// Computes running totals within each group, over the threads for which `has_value(t)` holds.
// `totals` is a double buffer: the values start on side 0, and the side that ends up with the
// totals is returned.
template <class HasValue>
XOPS_STEP int accumulate(const Int64* p, Totals& totals, int width, HasValue has_value) {
  int side = 0;
  for (int step = 1; step < width; step *= 2, side ^= 1) {
    each_thread([&](int t) {
      if (!has_value(t)) return;
      const State own = totals[side][t];
      totals[side ^ 1][t] = t % width < step ? own : combine(p, totals[side][t - step], own);
    });
  }
  return side;
}

XOPS_STEP void body(const Int64* p) {
  const Int64 lanes = p[0], length = p[1], run = p[2], spans = p[3];
  const int width = int(p[4]);
  const bool is_first_of_two = p[5];
  State* const span_totals = reinterpret_cast<State*>(p[6]);
  __shared__ Totals totals;
  __shared__ State before;

  const bool only_merges = !kIsScan && spans > 1 && !is_first_of_two;
  const Int64 block = blockIdx.x, span = only_merges ? spans : block % spans;
  const Int64 first_lane = only_merges ? block : block / spans * (kThreads / width);
  const bool has_before = span > 0 && !is_first_of_two;
  if (has_before) {
    each_thread([&](int t) {
      if (t < span) totals[0][t] = span_totals[first_lane * spans + t];
    });
    const int side = accumulate(p, totals, kThreads, [&](int t) { return t < span; });
    each_thread([&](int t) {
      if (t == 0) before = totals[side][span - 1];
      if (t == 0 && only_merges) leave(p, before, first_lane, length - 1, first_lane);
    });
  }
  if (only_merges) return;

  const auto lane = [&](int t) { return first_lane + t / width; };
  const auto start = [&](int t) { return (span * width + t % width) * run; };
  const auto stop = [&](int t) { return start(t) + run < length ? start(t) + run : length; };
  const auto has_value = [&](int t) { return lane(t) < lanes && start(t) < length; };
  each_thread([&](int t) {
    if (!has_value(t)) return;
    State total = enter(p, lane(t), start(t));
    for (Int64 k = start(t) + 1; k < stop(t); ++k) total = combine(p, total, enter(p, lane(t), k));
    totals[0][t] = total;
  });
  const int side = accumulate(p, totals, width, has_value);

  each_thread([&](int t) {
    if (!has_value(t)) return;
    const bool is_last = t % width == width - 1 || stop(t) == length;
    if (is_first_of_two) {
      if (is_last) span_totals[block] = totals[side][t];
    } else if (!kIsScan) {
      if (is_last) leave(p, totals[side][t], lane(t), length - 1, lane(t));
    } else {
      State total = enter(p, lane(t), start(t));
      if (t % width) total = combine(p, totals[side][t - 1], total);
      if (has_before) total = combine(p, before, total);
      for (Int64 k = start(t);; total = combine(p, total, enter(p, lane(t), k))) {
        leave(p, total, lane(t), k, lane(t) * length + k);
        if (++k == stop(t)) break;
      }
    }
  });
}
