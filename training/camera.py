"""Turns a clean drawing into a photo: light, shadow, glare, blur and noise."""

import io

import cv2
import numpy as np
from PIL import Image

from scorekeeper.photo.networks import Floats
from training.chance import Chance


def photograph(drawing: Image.Image, index_length: float, chance: Chance) -> bytes:
    pixels = _lit(np.asarray(drawing, np.float32), chance)
    pixels = _blurred(np.minimum(pixels, 255), index_length, chance)
    size = drawing.width
    pixels += chance.clouds(size, round(size / chance.uniform(1, 2.5)))[..., None] * chance.ratio(
        0.5, 6
    )
    if chance.happens(0.4):
        soft = cv2.GaussianBlur(pixels, (0, 0), chance.uniform(0.8, 2))
        pixels += (pixels - soft) * chance.uniform(0.3, 1.2)
    jpeg = io.BytesIO()
    photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    photo.save(jpeg, "JPEG", quality=chance.randint(45, 95))
    return jpeg.getvalue()


def _lit(pixels: Floats, chance: Chance) -> Floats:
    size = len(pixels)
    light = np.exp(chance.clouds(size, 3) * chance.uniform(0, 0.2))
    if chance.happens(0.4):
        shadow = np.clip(chance.clouds(size, chance.randint(2, 6)) * chance.ratio(1.5, 25), 0, 1)
        light *= 1 - shadow * chance.uniform(0.15, 0.6)
    if chance.happens(0.4):
        patches = np.clip(chance.clouds(size, chance.randint(3, 7)) * 0.7, 0, 1)
        sparkle = 1 + chance.clouds(size, size // 2) * chance.uniform(0, 0.15)
        glare = (patches * sparkle * chance.uniform(0.2, 0.8))[..., None]
        pixels = pixels + (250 - pixels) * glare
    exposure = chance.choice(
        [chance.uniform(0.25, 0.7), chance.uniform(0.7, 1), chance.uniform(0.8, 1.35)]
    )
    warmth, tint = chance.gauss(0.02, 0.09), chance.gauss(0, 0.03)
    balance = np.diag([1 + warmth, 1 + tint, 1 - warmth])
    saturation = chance.uniform(0.6, 1.2)
    colours = balance @ (saturation * np.eye(3) + (1 - saturation) / 3) * exposure
    return cv2.transform(pixels, colours) * light[..., None]


def _blurred(pixels: Floats, index_length: float, chance: Chance) -> Floats:
    if index_length > 35 and chance.happens(0.2):
        shake = np.zeros((7, 7), np.float32)
        x, y = chance.randint(-2, 2), chance.randint(-2, 2)
        cv2.line(shake, (3 - x, 3 - y), (3 + x, 3 + y), 1)
        return cv2.filter2D(pixels, -1, shake / shake.sum())
    return cv2.GaussianBlur(pixels, (0, 0), chance.ratio(0.3, index_length / 30))
