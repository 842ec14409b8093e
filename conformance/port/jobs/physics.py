"""Sunlight, steam, lenses, structures and differential equations."""

import numpy as np

from . import job


@job(start=[3.0, 28.0, 0.2])
def pvlib_clear_sky(theta):
    """Misfit of clear-sky irradiance on a tilted panel, over a day with one night-time row."""
    from pvlib import atmosphere, clearsky, irradiance

    turbidity, tilt, albedo = theta
    zenith = np.array([100.0, 75.0, 50.0, 30.0, 55.0])
    azimuth = np.array([60.0, 90.0, 120.0, 180.0, 245.0])
    relative = atmosphere.get_relative_airmass(zenith)
    airmass = atmosphere.get_absolute_airmass(relative, atmosphere.alt2pres(700.0))
    sky = clearsky.ineichen(zenith, airmass, turbidity, altitude=700.0)
    panel = irradiance.get_total_irradiance(
        tilt, 180.0, zenith, azimuth, sky["dni"], sky["ghi"], sky["dhi"], albedo=albedo
    )
    measured = np.array([0.0, 190.0, 720.0, 1010.0, 640.0])
    return np.mean((panel["poa_global"] - measured) ** 2)


@job(start=[8.0, 780.0, 0.02])
def iapws_rankine_cycle(theta):
    """Efficiency of a Rankine cycle, from its boiler state and condenser pressure."""
    from iapws import IAPWS97

    boiler, temperature, condenser = theta
    steam = IAPWS97(P=boiler, T=temperature)
    exhaust = IAPWS97(P=condenser, s=steam.s)
    water = IAPWS97(P=condenser, x=0)
    pump_work = water.v * (boiler - condenser) * 1000
    turbine_work = 0.88 * (steam.h - exhaust.h)
    return (turbine_work - pump_work) / (steam.h - water.h - pump_work)


@job(start=[50.0, 80.0, 120.0])
def raytracing_relay(theta):
    """Spot size and magnification error of a relay of two lenses."""
    from raytracing import ImagingPath, Lens, Ray, Space

    path = ImagingPath()
    path.append(Space(d=55))
    path.append(Lens(f=theta[0], diameter=25))
    path.append(Space(d=theta[2]))
    path.append(Lens(f=theta[1], diameter=25))
    path.append(Space(d=70))
    heights = [path.traceThrough(Ray(y=1, theta=a)).y for a in np.linspace(-0.05, 0.05, 5)]
    return np.std(heights) + (path.transferMatrix().A + 1.5) ** 2


@job(start=[0.5, 60.0, 4.0])
def raytracing_laser_focus(theta):
    """Width of a Gaussian beam behind a thick lens."""
    from raytracing import GaussianBeam, LaserPath, Space, ThickLens

    path = LaserPath()
    path.append(Space(d=100))
    path.append(ThickLens(n=1.52, R1=theta[1], R2=-theta[1], thickness=theta[2]))
    path.append(Space(d=50))
    beam = path.transferMatrix() * GaussianBeam(w=theta[0], wavelength=0.000633)
    return beam.w + beam.wo


@job(start=[5.0, 8.0, 10.0])
def anastruct_portal_frame(theta):
    """Sway and base moment of a portal frame, from its stiffnesses and its roof load."""
    from anastruct import SystemElements

    frame = SystemElements(EA=15000)
    frame.add_element(location=[[0, 0], [0, 4]], EI=1000 * theta[0])
    frame.add_element(location=[[0, 4], [5, 4]], EI=1000 * theta[1])
    frame.add_element(location=[[5, 4], [5, 0]], EI=1000 * theta[0])
    frame.add_support_fixed(node_id=1)
    frame.add_support_hinged(node_id=4)
    frame.q_load(q=-theta[2], element_id=2)
    frame.point_load(node_id=2, Fx=20)
    frame.solve()
    sway = frame.get_node_displacements(node_id=2)["ux"]
    return 1000 * abs(sway) + abs(frame.get_node_results_system(node_id=1)["Tz"])


@job(start=[4.0, 6.0, 30.0])
def anastruct_truss(theta):
    """Deflection and weight of a triangular truss, from the sections of its bars and its load."""
    from anastruct import SystemElements

    truss = SystemElements()
    truss.add_truss_element(location=[[0, 0], [2, 1.5]], EA=1000 * theta[0])
    truss.add_truss_element(location=[[2, 1.5], [4, 0]], EA=1000 * theta[0])
    truss.add_truss_element(location=[[0, 0], [4, 0]], EA=1000 * theta[1])
    truss.add_support_hinged(node_id=1)
    truss.add_support_roll(node_id=3)
    truss.point_load(node_id=2, Fy=-theta[2])
    truss.solve()
    deflection = truss.get_node_displacements(node_id=2)["uy"]
    return 1e4 * deflection**2 + 0.1 * (5 * theta[0] + 4 * theta[1])


@job(start=[0.05, 0.3, 0.15])
def findiff_advection_diffusion(theta):
    """Misfit of a pulse that drifts and spreads for a few explicit time steps."""
    from findiff import Diff

    diffusivity, speed, width = theta
    x = np.linspace(-1, 1, 21)
    d_dx = Diff(0, x[1] - x[0])
    d2_dx2 = d_dx**2
    u = np.exp(-(x**2) / width)
    for _ in range(5):
        u = u + 0.02 * (diffusivity * d2_dx2(u) - speed * d_dx(u))
        u[0] = u[-1] = 0
    return np.sum((u - 0.9 * np.exp(-((x - 0.05) ** 2) / 0.2)) ** 2)


@job(start=[1.1, 0.9, 2.0])
def findiff_helmholtz_residual(theta):
    """Residual of the Helmholtz equation for a trial mode on a grid."""
    from findiff import Diff

    x, y = np.linspace(0, np.pi, 12), np.linspace(0, np.pi, 10)
    xx, yy = np.meshgrid(x, y, indexing="ij")
    laplacian = Diff(0, x[1] - x[0], acc=4) ** 2 + Diff(1, y[1] - y[0], acc=4) ** 2
    mode = np.sin(theta[0] * xx) * np.sin(theta[1] * yy)
    return np.mean((laplacian(mode) + theta[2] * mode) ** 2)


@job(start=[0.8, 3.0, 1.0])
def findiff_cooling_fin(theta):
    """Misfit of the steady temperature along a fin, solved as a boundary value problem."""
    from findiff import PDE, BoundaryConditions, Coefficient, Diff, Identity

    conductivity, heat_loss, base = theta
    x = np.linspace(0, 1, 15)
    d_dx = Diff(0, x[1] - x[0])
    conduction = Coefficient(conductivity * np.ones_like(x)) * d_dx**2
    operator = conduction + Coefficient(-heat_loss * (1 + 0.2 * x)) * Identity()
    boundary = BoundaryConditions(x.shape)
    boundary[0] = base
    boundary[-1] = d_dx, 0
    temperature = PDE(operator, np.zeros_like(x), boundary).solve()
    return np.sum((temperature - np.exp(-1.5 * x)) ** 2)
