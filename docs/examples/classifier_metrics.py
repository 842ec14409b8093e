"""Machine learning: score a classifier's logits, on the device where they were computed."""

import numpy as np

import xops


def metrics(logits, labels, bins=10):
    """Top-2 accuracy, log loss and expected calibration error."""
    xp = xops.namespace(logits, labels)
    log_shares = xp.log_softmax(logits)
    log_loss = -xp.mean(xp.take_along_axis(log_shares, labels[:, None], axis=1))

    best = xp.topk(log_shares, 2)
    hits = xp.astype(best.indices == labels[:, None], logits.dtype)
    top2_accuracy = xp.mean(xp.sum(hits, axis=1))

    confidence = xp.exp(best.values[:, 0])
    bin_ids = xp.digitize(confidence, [edge / bins for edge in range(1, bins)])
    gaps = xp.segment_reduce(hits[:, 0] - confidence, bin_ids, "sum", num_segments=bins)
    calibration_error = xp.sum(xp.abs(gaps)) / labels.shape[0]
    return xp.stack([top2_accuracy, log_loss, calibration_error])


def main(xp, device=None):
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, (4000, 5))
    # Drawn from the model's own distribution, so it is well calibrated.
    labels = np.argmax(logits + rng.gumbel(size=logits.shape), axis=1)
    return metrics(*(xops.move(x, xp=xp, device=device) for x in (logits, labels)))


if __name__ == "__main__":
    print(
        "top-2 accuracy {:.3f}, log loss {:.3f}, calibration error {:.3f}".format(*main(xops.numpy))
    )
