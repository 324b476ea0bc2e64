"""MindSpore's logger, which shows warnings and worse on stderr."""

import logging

_logger = logging.getLogger("mindspore")

critical, debug, error, info, warning = _logger.critical, _logger.debug, _logger.error, _logger.info, _logger.warning
