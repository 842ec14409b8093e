"""Rotations, poses and robot arms."""

import numpy as np

from . import job


@job(start=[0.02, -0.01, 0.03])
def pyquaternion_gyro_bias(theta):
    """Pointing error after integrating biased gyroscope rates and blending in a fix."""
    from pyquaternion import Quaternion

    attitude = Quaternion(axis=[0, 0, 1], degrees=20)
    for t in np.linspace(0, 1, 6):
        rate = np.array([0.4 * np.sin(t), 0.3, -0.2 * t])
        attitude.integrate(rate - theta, 0.2)
    fix = Quaternion(axis=[0.3, 0.8, 0.5], angle=0.6)
    blended = Quaternion.slerp(attitude, fix, amount=0.3)
    forward = blended.rotate(np.array([1.0, 0.0, 0.0]))
    return np.sum((forward - [0.8, 0.4, -0.4]) ** 2) + Quaternion.distance(attitude, fix)


@job(start=[0.1, -0.2, 0.3, 0.5, 0.1, -0.4])
def spatialmath_registration(theta):
    """Squared distance between two point clouds under a rigid motion."""
    from spatialmath import SE3

    points = np.random.default_rng(4).normal(size=(3, 6))
    observed = (SE3(0.4, 0.2, -0.3) * SE3.Rz(0.4)) * points
    pose = SE3.Trans(theta[3:]) * SE3.RPY(theta[:3])
    return np.sum((pose * points - observed) ** 2) + np.sum(pose.inv().t ** 2)


@job(start=[1.05, 0.02])
def spatialmath_odometry(theta):
    """Loop closure error of planar odometry with a wheel scale and a steering offset."""
    from spatialmath import SE2

    pose = SE2()
    for distance, turn in [(1.0, 1.5), (0.9, 1.6), (1.1, 1.55), (1.0, 1.4)]:
        pose = pose * SE2(theta[0] * distance, 0, turn + theta[1])
    x, y, heading = pose.xyt()
    return x**2 + y**2 + 0.5 * heading**2


@job(start=[0.3, 0.7, 0.4])
def spatialmath_twists(theta):
    """Pose error of a two-joint arm that is built from twists, part of the way along a move."""
    from spatialmath import SE3, Twist3, UnitQuaternion

    shoulder = Twist3.UnitRevolute([0, 0, 1], [0, 0, 0])
    elbow = Twist3.UnitRevolute([0, 1, 0], [theta[2], 0, 0])
    home = SE3(1.0, 0, 0)
    tool = shoulder.exp(theta[0]) * elbow.exp(theta[1]) * home
    midway = home.interp(tool, 0.6)
    turn = UnitQuaternion(midway.R).angdist(UnitQuaternion.Rx(0.2))
    return np.linalg.norm(midway.t - [0.8, 0.3, -0.1]) + turn


def _planar_arm(upper, lower):
    home = np.eye(4)
    home[0, 3] = upper + lower
    screws = np.array([[0, 0, 1, 0, 0, 0], [0, 0, 1, 0, -upper, 0]]).T
    return home, screws


@job(start=[0.5, 0.4, 0.05])
def modern_robotics_calibration(theta):
    """Pose error of an arm with unknown link lengths and a joint offset."""
    import modern_robotics as mr

    home, screws = _planar_arm(theta[0], theta[1])
    true_home, true_screws = _planar_arm(0.52, 0.37)
    loss = 0.0
    for joints in np.array([[0.2, 0.5], [-0.7, 1.1], [1.0, -0.4]]):
        measured = mr.FKinSpace(true_home, true_screws, joints)
        modelled = mr.FKinSpace(home, screws, joints + np.array([0, theta[2]]))
        twist = mr.se3ToVec(mr.MatrixLog6(mr.TransInv(measured) @ modelled))
        loss += twist @ twist
    return loss


@job(start=[2.0, 1.2, 0.4])
def modern_robotics_dynamics(theta):
    """Joint angles after two Euler steps of an arm with unknown masses and friction."""
    import modern_robotics as mr

    _, screws = _planar_arm(0.5, 0.4)
    frames = [mr.RpToTrans(np.eye(3), [x, 0, 0]) for x in (0.25, 0.45, 0.2)]
    inertias = [np.diag([0.01, 0.05, 0.05, mass, mass, mass]) for mass in theta[:2]]
    gravity = np.array([0, -9.81, 0])
    angles, speeds = np.array([0.3, 0.6]), np.array([0.5, -0.2])
    for _ in range(2):
        torques = np.array([8.0, 1.0]) - theta[2] * speeds
        accelerations = mr.ForwardDynamics(
            angles, speeds, torques, gravity, np.zeros(6), frames, inertias, screws
        )
        angles, speeds = mr.EulerStep(angles, speeds, accelerations, 0.05)
    return np.sum((angles - [0.35, 0.55]) ** 2) + 0.1 * np.sum(speeds**2)


@job(start=[0.4, 0.9, 2.0])
def modern_robotics_trajectory(theta):
    """Effort of a quintic move through a chosen waypoint, less the arm's dexterity along it."""
    import modern_robotics as mr

    _, screws = _planar_arm(0.5, 0.4)
    path = mr.JointTrajectory(np.array([0.0, 0.3]), theta[:2], theta[2], 6, 5)
    speeds = np.diff(path, axis=0) / (theta[2] / 5)
    dexterity = 0.0
    for joints in path:
        jacobian = mr.JacobianSpace(screws, joints)
        dexterity += np.sqrt(np.linalg.det(jacobian.T @ jacobian))
    return np.sum(speeds**2) - 0.1 * dexterity
