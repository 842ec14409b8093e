"""Kalman filters, adaptive filters and mixture models."""

import numpy as np

from . import job


@job(start=[0.3, 0.5, 0.1])
def filterpy_irregular_track(theta):
    """Negative log-likelihood of a track whose time step and sensor change at each reading."""
    from filterpy.common import Q_discrete_white_noise
    from filterpy.kalman import KalmanFilter

    process_var, sensor_var, drag = theta
    kf = KalmanFilter(dim_x=2, dim_z=1)
    kf.x = np.array([[0.0], [1.0]])
    kf.F = np.eye(2)
    kf.H = np.array([[1.0, 0.0]])
    kf.P *= 10.0
    steps = [1.0, 0.5, 1.5, 1.0, 0.8, 1.2]
    readings = [1.1, 1.4, 3.2, 3.9, 4.8, 5.7]
    loss = 0.0
    for i, (dt, z) in enumerate(zip(steps, readings, strict=True)):
        kf.F[0, 1] = dt
        kf.F[1, 1] = np.exp(-drag * dt)
        kf.Q = Q_discrete_white_noise(dim=2, dt=dt, var=process_var)
        kf.R = np.array([[sensor_var * (1 + i % 2)]])
        kf.predict()
        kf.update(z)
        loss -= kf.log_likelihood
    return loss


@job(start=[0.9, 0.2, 0.6])
def simdkalman_smoothing(theta):
    """Error of a damped trend smoother on three series, one of which has a gap."""
    import simdkalman

    rng = np.random.default_rng(0)
    truth = np.cumsum(rng.normal(size=(3, 12)), axis=1)
    data = truth + 0.5 * rng.normal(size=truth.shape)
    data[1, 4] = np.nan
    kf = simdkalman.KalmanFilter(
        state_transition=[[1, 1], [0, theta[0]]],
        process_noise=np.diag([theta[1], 0.01]),
        observation_model=np.array([[1, 0]]),
        observation_noise=theta[2],
    )
    smoothed = kf.smooth(data, initial_value=[0, 0], initial_covariance=np.eye(2) * 4)
    forecast = kf.predict(data, 2)
    error = np.mean((smoothed.observations.mean - truth) ** 2)
    return error + 0.01 * forecast.observations.cov.mean()


@job(start=[0.8, 0.4, 0.3])
def simdkalman_likelihood(theta):
    """Negative log-likelihood of noisy autoregressive series, after two steps of EM."""
    import simdkalman

    rng = np.random.default_rng(1)
    data = np.sin(0.5 * np.arange(10)) + 0.3 * rng.normal(size=(2, 10))
    kf = simdkalman.KalmanFilter(
        state_transition=np.array([[theta[0]]]),
        process_noise=theta[1],
        observation_model=np.array([[1.0]]),
        observation_noise=theta[2],
    )
    kf = kf.em(data, n_iter=2)
    result = kf.compute(data, 0, log_likelihood=True)
    return -result.log_likelihood.sum()


@job(start=[0.5, 0.97])
def padasip_identification(theta):
    """Errors of NLMS and RLS filters that identify a three-tap system."""
    import padasip as pa

    rng = np.random.default_rng(2)
    x = pa.input_from_history(rng.normal(size=22), 3)
    d = x @ np.array([2.0, 0.1, -1.0]) + 0.1 * rng.normal(size=len(x))
    nlms = pa.filters.FilterNLMS(n=3, mu=theta[0], w="zeros")
    _, errors, _ = nlms.run(d, x)
    rls = pa.filters.FilterRLS(n=3, mu=theta[1], w="zeros")
    loss = np.mean(errors**2)
    for target, row in zip(d, x, strict=True):
        loss += (target - rls.predict(row)) ** 2 / len(d)
        rls.adapt(target, row)
    return loss


@job(start=[0.4, 1.0, 0.3])
def gmr_regression(theta):
    """Squared error of regression through a mixture of two Gaussians."""
    from gmr import GMM

    weight, centre, coupling = theta
    gmm = GMM(
        n_components=2,
        priors=np.array([weight, 1 - weight]),
        means=np.array([[-centre, -0.8], [centre, 0.8]]),
        covariances=np.array([[[1.0, coupling], [coupling, 0.5]]] * 2),
        random_state=0,
    )
    x = np.linspace(-2, 2, 9)
    predicted = gmm.predict(np.array([0]), x[:, np.newaxis])
    return np.mean((predicted.ravel() - np.sin(x)) ** 2)


@job(start=[0.5, 1.2, 0.4])
def gmr_conditional(theta):
    """Negative log-likelihood of points under a Gaussian that is conditioned on one coordinate."""
    from gmr import MVN

    covariance = theta[1] * np.eye(3)
    covariance[0, 1:] = covariance[1:, 0] = theta[2]
    mvn = MVN(mean=np.array([0.0, theta[0], -theta[0]]), covariance=covariance, random_state=0)
    conditional = mvn.condition(np.array([0]), np.array([0.7]))
    points = np.random.default_rng(3).normal(size=(8, 2))
    marginal = mvn.marginalize(np.array([1, 2]))
    density = conditional.to_probability_density(points)
    return -np.log(density).sum() + marginal.squared_mahalanobis_distance(points[0])


@job(start=[-0.8, 1.1, 0.7])
def gmr_expectation_maximization(theta):
    """Negative log-likelihood of two clusters after two steps of EM from a guess."""
    from gmr import GMM

    rng = np.random.default_rng(7)
    samples = np.vstack([rng.normal(-1, 0.8, size=(10, 2)), rng.normal(1, 0.8, size=(10, 2))])
    gmm = GMM(
        n_components=2,
        priors=np.array([0.5, 0.5]),
        means=np.outer(theta[:2], np.ones(2)),
        covariances=np.array([theta[2] * np.eye(2)] * 2),
        random_state=0,
    )
    gmm.from_samples(samples, n_iter=2)
    return -np.log(gmm.to_probability_density(samples)).sum()
