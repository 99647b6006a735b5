"""Trains a two-layer network to tell three spirals apart.

pip install cupy-cuda12x==12.3.0 'numpy<2'
culantro run python3 examples/train_with_cupy.py
"""

import cupy
import numpy

POINTS, CLASSES, HIDDEN, STEPS, RATE = 300, 3, 64, 400, 1.0

random = numpy.random.default_rng(0)
labels = numpy.arange(POINTS) % CLASSES
radius = random.uniform(0.1, 1, POINTS)
angle = 2 * numpy.pi * labels / CLASSES + 3 * radius + random.normal(0, 0.1, POINTS)
features = [radius * numpy.cos(angle), radius * numpy.sin(angle), numpy.ones(POINTS)]

x = cupy.asarray(numpy.stack(features, axis=1), cupy.float32)
wanted = cupy.asarray(numpy.eye(CLASSES)[labels], cupy.float32)
first = cupy.asarray(random.normal(0, 1, (len(features), HIDDEN)), cupy.float32)
second = cupy.asarray(random.normal(0, 0.1, (HIDDEN, CLASSES)), cupy.float32)
ones = cupy.ones((CLASSES, 1), cupy.float32)

for step in range(STEPS):
    hidden = cupy.tanh(x @ first)
    scores = cupy.exp(hidden @ second)
    chances = scores / (scores @ ones)
    if step % 100 == 0:
        print(f"step {step}: loss {-float((wanted * cupy.log(chances)).sum()) / POINTS:.3f}")

    gradient = (chances - wanted) * (RATE / POINTS)
    first -= x.T @ ((gradient @ second.T) * (1 - hidden * hidden))
    second -= hidden.T @ gradient

right = int((chances.get().argmax(axis=1) == labels).sum())
print(f"{right} of {POINTS} points are classified correctly")
