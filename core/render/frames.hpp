#pragma once

#include "hashlife/render.hpp"

namespace hashlife {

/// A frame of an animation where it really is, and the move that keeps it in view if it is followed.
struct FollowedFrame {
  Pattern pattern;
  Point move;
};

std::vector<FollowedFrame> followed_frames(const Pattern& pattern, const Animation& animation,
                                           const Control& control);

/// A GIF that loops, of `count` pictures of one size that are drawn as they are needed.
std::string encoded_gif(Framing::Size size, std::size_t count,
                        const std::function<Picture(std::size_t)>& draw, unsigned frame_milliseconds);

}  // namespace hashlife
